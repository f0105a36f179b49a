"""Does a rewrite say what its source says? Judged from one encoder's vectors."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from rewards.text import FUNCTION_WORDS, plain_words, words

Vectors = NDArray[np.floating]


@dataclass(frozen=True)
class Encoding:
    sentence: Vectors
    """Unit vector, [width]."""
    words: Vectors
    """A unit vector in context for each of `rewards.text.words`, [words, width]."""


Encode = Callable[[Sequence[str]], Sequence[Encoding]]


def unit(vectors: Vectors) -> Vectors:
    scaled: Vectors = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(min=1e-9)
    return scaled


@dataclass(frozen=True)
class Comparison:
    encode: Encode

    def __call__(self, sources: Sequence[str], candidates: Sequence[str]) -> list[float]:
        encodings = self.encode([*sources, *candidates])
        rows = zip(sources, candidates, encodings, encodings[len(sources) :], strict=False)
        return [self._compare(*row) for row in rows]

    def _compare(self, source: str, candidate: str, before: Encoding, after: Encoding) -> float:
        raise NotImplementedError


class Meaning(Comparison):
    """The cosine of the two sentence vectors."""

    def _compare(self, source: str, candidate: str, before: Encoding, after: Encoding) -> float:
        return float(before.sentence @ after.sentence)


class Coverage(Comparison):
    """How well the source's content words are matched in the rewrite, on average.

    The sentence cosine hardly moves when a clause vanishes. This falls with every lost word.
    """

    def _compare(self, source: str, candidate: str, before: Encoding, after: Encoding) -> float:
        matches = best_matches(source, before, candidate, after)
        return fmean(match for _, match in matches) if matches else 1.0


class Support(Comparison):
    """How well the rewrite's least supported content word is matched in the source.

    An invented word or a stock phrase scores low, however faithful the rest is.
    """

    def _compare(self, source: str, candidate: str, before: Encoding, after: Encoding) -> float:
        matches = best_matches(candidate, after, source, before)
        return min((match for _, match in matches), default=1.0)


def best_matches(
    text: str, own: Encoding, other_text: str, other: Encoding
) -> list[tuple[str, float]]:
    """Each content word of `text`, with 1 if the other text has it, or else its nearest cosine."""
    present = set(plain_words(other_text))
    cosines = own.words.astype(np.float32) @ other.words.astype(np.float32).T
    nearest = cosines.max(axis=1, initial=0.0)
    plain = (plain_words(word)[0] for word in words(text))
    return [
        (word, 1.0 if word in present else float(cosine))
        for word, cosine in zip(plain, nearest, strict=True)
        if word not in FUNCTION_WORDS
    ]
