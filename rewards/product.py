"""Combine experts into a reward."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from rewards.score import Expert, Score, check_pairs


@dataclass(frozen=True)
class Shape:
    """How an expert's value becomes a factor. With nothing set, the value is the factor."""

    at_least: float | None = None
    at_most: float | None = None
    ramp: tuple[float, float] | None = None
    """The values that give `floor` and 1, with a straight line between. It may run downhill."""
    floor: float = 0.0
    power: float = 1.0

    def __call__(self, value: float) -> float:
        if self.at_least is not None and value < self.at_least:
            return self.floor
        if self.at_most is not None and value > self.at_most:
            return self.floor
        if self.ramp is not None:
            worst, best = self.ramp
            height = min(1.0, max(0.0, (value - worst) / (best - worst)))
            return self.floor + (1 - self.floor) * math.pow(height, self.power)
        if self.at_least is not None or self.at_most is not None:
            return 1.0
        if self.power == 1:
            return value
        return math.pow(value, self.power) if value > 0 else 0.0


@dataclass(frozen=True)
class Term:
    name: str
    expert: Expert
    shape: Shape = Shape()
    weight: float | None = None
    """Terms with a weight are averaged, and their mean is one factor of the product."""


@dataclass(frozen=True)
class Product:
    """A product of experts. With two gates, it is the thesis's equation 4.3."""

    terms: Sequence[Term]
    signature: str = ""
    skips_vetoed: bool = False
    """After one term's zero, ask no later expert. The totals stay the same."""

    def __call__(self, sources: Sequence[str], candidates: Sequence[str]) -> list[Score]:
        check_pairs(sources, candidates)
        pairs = list(zip(sources, candidates, strict=True))
        parts: dict[tuple[str, str], dict[str, float]] = {pair: {} for pair in pairs}
        alive = list(parts)
        for term in self.terms:
            if not alive:
                break
            values = term.expert([s for s, _ in alive], [c for _, c in alive])
            for pair, value in zip(alive, values, strict=True):
                parts[pair][term.name] = float(value)
            if self.skips_vetoed and term.weight is None:
                alive = [pair for pair in alive if term.shape(parts[pair][term.name]) != 0]
        return [Score(self._total(parts[pair]), parts[pair], self.signature) for pair in pairs]

    def _total(self, parts: dict[str, float]) -> float:
        if len(parts) < len(self.terms):
            return 0.0
        factors = [(term.shape(parts[term.name]), term.weight) for term in self.terms]
        product = math.prod(factor for factor, weight in factors if weight is None)
        weighted = [(factor, weight) for factor, weight in factors if weight is not None]
        if not weighted:
            return product
        return product * sum(f * w for f, w in weighted) / sum(w for _, w in weighted)
