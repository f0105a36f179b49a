"""What a reward takes and gives."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol


@dataclass(frozen=True)
class Score:
    total: float
    parts: Mapping[str, float] = field(default_factory=dict)
    """Each expert's own value, before any gate or ramp."""
    signature: str = ""
    """A short hash of the settings and weights that made the score."""


class Reward(Protocol):
    def __call__(self, sources: Sequence[str], candidates: Sequence[str], /) -> list[Score]: ...


Expert = Callable[[Sequence[str], Sequence[str]], Sequence[float]]
"""(sources, candidates) -> one number for each pair."""


def each_pair(judge: Callable[[str, str], float]) -> Expert:
    """The expert that applies a rule to one pair at a time."""
    return lambda sources, candidates: [
        float(judge(source, candidate))
        for source, candidate in zip(sources, candidates, strict=True)
    ]
