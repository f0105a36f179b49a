"""Whether a rewrite follows from its source."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Entailment:
    probability: Callable[[Sequence[tuple[str, str]]], Sequence[float]]
    """Of entailment, for (premise, hypothesis) pairs."""

    def __call__(self, sources: Sequence[str], candidates: Sequence[str]) -> list[float]:
        pairs = list(zip(sources, candidates, strict=True))
        judged = iter(self.probability([pair for pair in pairs if pair[0] != pair[1]]))
        return [1.0 if source == candidate else next(judged) for source, candidate in pairs]
