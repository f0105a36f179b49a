"""Pretrained models, loaded and wrapped as the plain callables that rewards and searches take."""
