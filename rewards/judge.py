"""The judge's part in a reward: how likely it is that a rewrite has no wrong edit."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rewards.alignment import align
from rewards.edits import Revision

Judge = Callable[[Sequence[Revision]], Sequence[Revision | None]]
"""Gives each revision back with every edit's risk, or None if it is too long to be read whole."""


@dataclass(frozen=True)
class Faithfulness:
    """1 for a copy. A pair that is too long gets 0, since nothing vouches for it."""

    judge: Judge

    def __call__(self, sources: Sequence[str], candidates: Sequence[str]) -> list[float]:
        judged = self.judge(list(map(align, sources, candidates)))
        return [revision.faithfulness if revision else 0.0 for revision in judged]


@dataclass(frozen=True)
class FitsJudge:
    """1 unless the pair is too long for the judge. It says why such a pair scores nothing."""

    judge: Judge

    def __call__(self, sources: Sequence[str], candidates: Sequence[str]) -> list[float]:
        judged = self.judge(list(map(align, sources, candidates)))
        return [float(revision is not None) for revision in judged]
