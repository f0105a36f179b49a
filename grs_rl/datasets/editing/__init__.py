"""Rewrite plain sentences along their parse, to make examples of splits, trims and swaps."""
