"""Guess how a rewrite goes on. Most of it is a copy, so the guess is the source's next words."""

from collections.abc import Sequence

_LONGEST_MATCH = 3
_LENGTH = 7
"""A pass reads every weight once, so a few more tokens in it cost little."""


def draft(source: Sequence[int], written: Sequence[int]) -> list[int]:
    """What follows the last tokens written, where the source has them. `source` has no BOS."""
    for new in range(min(len(written), _LONGEST_MATCH)):
        # Tokens that the source lacks have most often taken the place of as many of its own.
        if (end := _end_of_match(source, written[: len(written) - new])) is not None:
            return list(source[end + new :][:_LENGTH])
    return list(source[:_LENGTH]) if len(written) <= 1 else []


def _end_of_match(source: Sequence[int], written: Sequence[int]) -> int | None:
    """Of the longest end of `written` in the source, and of those the nearest to its own place."""
    ends = [end for end in range(1, len(source) + 1) if source[end - 1] == written[-1]]

    def fit(end: int) -> tuple[int, int]:
        sizes = range(1, min(end, len(written), _LONGEST_MATCH) + 1)
        shared = sum(source[end - size : end] == written[-size:] for size in sizes)
        return shared, -abs(end - len(written))

    return max(ends, key=fit, default=None)
