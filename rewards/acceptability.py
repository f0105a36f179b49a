"""How grammatical a classifier finds a rewrite."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rewards.text import sentences


@dataclass(frozen=True)
class Acceptability:
    probability: Callable[[Sequence[str]], Sequence[float]]
    worst_sentence: bool = False
    """Judge each sentence alone and keep the worst, so that a good one cannot hide a fragment."""

    def __call__(self, sources: Sequence[str], candidates: Sequence[str]) -> Sequence[float]:
        if not self.worst_sentence:
            return self.probability(candidates)
        groups = [sentences(candidate) for candidate in candidates]
        values = iter(self.probability([sentence for group in groups for sentence in group]))
        return [min((next(values) for _ in group), default=0.0) for group in groups]
