"""Decoding, for rollouts, the policy and the search's paraphrasing alike."""
