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
            if self.skips_vetoed:
                alive = [pair for pair in alive if term.shape(parts[pair][term.name]) != 0]
        return [self._score(parts[pair]) for pair in pairs]

    def _score(self, parts: dict[str, float]) -> Score:
        factors = {t.name: t.shape(parts[t.name]) for t in self.terms if t.name in parts}
        veto = next((name for name, factor in factors.items() if factor == 0), None)
        return Score(0.0 if veto else math.prod(factors.values()), parts, self.signature, veto)
