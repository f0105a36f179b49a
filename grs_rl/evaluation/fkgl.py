"""Flesch-Kincaid grade level, counted as EASSE counts it: punctuation marks are words."""

from grs_rl.evaluation.sari import tokens
from rewards.readability import syllables

_STOPS = (".", "!", "?")
_CONTINUES_SENTENCE = (*_STOPS, '"', "'", "''", ")", "]", "}")


def fkgl_counts(text: str) -> tuple[int, int, int]:
    """Sentences, words and syllables."""
    found = tokens(text)
    breaks = sum(
        token in _STOPS and following not in _CONTINUES_SENTENCE
        for token, following in zip(found, found[1:], strict=False)  # noqa: RUF007
    )
    return breaks + bool(found), len(found), sum(map(syllables, found))


def fkgl(sentences: float, words: float, syllable_count: float) -> float:
    if not words:
        return 0.0
    return max(0.0, 0.39 * words / sentences + 11.8 * syllable_count / words - 15.59)
