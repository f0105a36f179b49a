"""Edit-Unsup-TS's original meaning gate, on idf-weighted word vectors."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from rewards.meaning import Vectors, unit
from rewards.rarity import Rarity
from rewards.text import plain_words, tokens


def required_cosine(source_tokens: int) -> float:
    """A longer source may lose more."""
    return max(0.7, 0.995 - 0.595 * (source_tokens - 5) / 82)


@dataclass(frozen=True)
class VectorMargin:
    """The cosine minus the one that the source's length requires: 0 or more passes."""

    vector: Callable[[str], Vectors]
    rarity: Rarity

    def __call__(self, source: str, candidate: str) -> float:
        cosine = float(self._embed(source) @ self._embed(candidate))
        return cosine - min(0.995, required_cosine(len(tokens(source))))

    def _embed(self, text: str) -> Vectors:
        weighted = [self.rarity.idf(word) * self.vector(word) for word in plain_words(text)]
        return unit(np.sum([0 * self.vector(""), *weighted], axis=0))
