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
    """A short hash of all that made the score."""
    vetoed_by: str | None = None
    """The first expert whose factor was 0."""


class Reward(Protocol):
    def __call__(self, sources: Sequence[str], candidates: Sequence[str], /) -> list[Score]: ...


Expert = Callable[[Sequence[str], Sequence[str]], Sequence[float]]
"""(sources, candidates) -> one number for each pair."""


def check_pairs(sources: Sequence[str], candidates: Sequence[str]) -> None:
    if isinstance(sources, str) or isinstance(candidates, str):
        raise TypeError("a reward takes two lists of sentences, not strings")
    if len(sources) != len(candidates):
        raise ValueError(f"got {len(sources)} sources but {len(candidates)} candidates")


def each_pair(judge: Callable[[str, str], float]) -> Expert:
    """The expert that applies a rule to one pair at a time."""
    return lambda sources, candidates: [
        float(judge(source, candidate))
        for source, candidate in zip(sources, candidates, strict=True)
    ]
