"""Complex component detectors: which words of a sentence a paraphrase should avoid."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rewards.mentions import numbers
from rewards.rarity import Rarity
from rewards.text import FUNCTION_WORDS, WORD

Span = tuple[int, int]
Detector = Callable[[Sequence[str]], list[list[Span]]]
"""Sentences -> the character spans of each one's complex words."""

Attended = list[tuple[int, int, float]]
"""For each token: its span, empty for a special token, and the attention that [CLS] pays it."""


def complex_tokens(attended: Attended, ratio: float) -> list[Span]:
    """Equations 4.1 and 4.2: the tokens that get at least `ratio` times the mean attention."""
    mean = sum(weight for *_, weight in attended) / max(1, len(attended))
    return [(start, end) for start, end, weight in attended if weight >= ratio * mean]


@dataclass(frozen=True)
class AttentionDetector:
    attention: Callable[[Sequence[str]], Sequence[Attended]]
    ratio: float = 1.0
    words_only: bool = False
    """Leave special tokens and punctuation out of the mean: some models park attention there."""

    def __call__(self, texts: Sequence[str]) -> list[list[Span]]:
        found = []
        for text, attended in zip(texts, self.attention(texts), strict=True):
            if self.words_only:
                attended = [token for token in attended if WORD.search(text, *token[:2])]
            marked = complex_tokens(attended, self.ratio)
            spans = (match.span() for match in WORD.finditer(text))
            found.append([(a, b) for a, b in spans if any(a < y and x < b for x, y in marked)])
        return found


def every_word(texts: Sequence[str]) -> list[list[Span]]:
    return [[match.span() for match in WORD.finditer(text)] for text in texts]


@dataclass(frozen=True)
class Named:
    """Wherever the words stand that a plain function names."""

    complex_words: Callable[[Sequence[str]], list[list[str]]]

    def __call__(self, texts: Sequence[str]) -> list[list[Span]]:
        return [
            sorted({span for word in filter(None, named) for span in _places(word, text)})
            for text, named in zip(texts, self.complex_words(texts), strict=True)
        ]


def _places(word: str, text: str) -> list[Span]:
    return [match.span() for match in re.finditer(rf"(?i)(?<!\w){re.escape(word)}(?!\w)", text)]


@dataclass(frozen=True)
class Filtered:
    """Another detector's rare words. Over `every_word`, this is the idf detector."""

    detect: Detector
    rarity: Rarity
    min_idf: float = 0.0
    spare_names: bool = False
    """Also spare the first word, function words, numbers and capitalised words."""

    def __call__(self, texts: Sequence[str]) -> list[list[Span]]:
        return [
            [span for span in spans if self._keeps(text, *span)]
            for text, spans in zip(texts, self.detect(texts), strict=True)
        ]

    def _keeps(self, text: str, start: int, end: int) -> bool:
        word = text[start:end]
        special = start == 0 or not word.islower() or word in FUNCTION_WORDS or numbers(word)
        rare = not self.min_idf or self.rarity.idf(word) > self.min_idf
        return rare and not (self.spare_names and special)
