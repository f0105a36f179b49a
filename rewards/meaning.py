"""Does a rewrite say what its source says? Judged from one encoder's vectors."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.floating]
Encode = Callable[[Sequence[str]], Sequence[Vectors]]
"""A unit vector for each text."""


def unit(vectors: Vectors) -> Vectors:
    scaled: Vectors = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(min=1e-9)
    return scaled


@dataclass(frozen=True)
class Meaning:
    """The cosine of the two sentence vectors."""

    encode: Encode

    def __call__(self, sources: Sequence[str], candidates: Sequence[str]) -> list[float]:
        vectors = self.encode([*sources, *candidates])
        pairs = zip(vectors[: len(sources)], vectors[len(sources) :], strict=True)
        return [float(before @ after) for before, after in pairs]
