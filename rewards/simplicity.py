"""How simple a classifier finds a rewrite."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Simplicity:
    probability: Callable[[Sequence[str]], Sequence[float]]

    def __call__(self, sources: Sequence[str], candidates: Sequence[str]) -> Sequence[float]:
        return self.probability(candidates)
