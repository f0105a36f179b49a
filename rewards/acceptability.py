"""How grammatical a classifier finds a rewrite."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rewards.text import sentences


@dataclass(frozen=True)
class Acceptability:
    probability: Callable[[Sequence[str]], Sequence[float]]

    def __call__(self, sources: Sequence[str], candidates: Sequence[str]) -> Sequence[float]:
        return self.probability(candidates)


@dataclass(frozen=True)
class KeptAcceptability:
    """The worst sentence against the source's worst, at most 1: a fragment may stay a fragment."""

    probability: Callable[[Sequence[str]], Sequence[float]]

    def __call__(self, sources: Sequence[str], candidates: Sequence[str]) -> list[float]:
        pairs = zip(self._worst(sources), self._worst(candidates), strict=True)
        return [1.0 if after >= before else after / before for before, after in pairs]

    def _worst(self, texts: Sequence[str]) -> list[float]:
        """Each sentence is read alone, so that a good one cannot hide a fragment."""
        groups = list(map(sentences, texts))
        values = iter(self.probability([sentence for group in groups for sentence in group]))
        return [min((next(values) for _ in group), default=0.0) for group in groups]
