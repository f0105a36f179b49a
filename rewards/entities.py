"""Edit-Unsup-TS's entity score, which stops the search from deleting who and what."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

_SMOOTHING = 0.01


@dataclass(frozen=True)
class Entities:
    count: Callable[[Sequence[str]], Sequence[int]]

    def __call__(self, sources: Sequence[str], candidates: Sequence[str]) -> list[float]:
        return [count + _SMOOTHING for count in self.count(candidates)]
