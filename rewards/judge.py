"""The judge's part in a reward: how much of a source's meaning a rewrite can be trusted to keep."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rewards.alignment import align
from rewards.edits import Edit, Revision
from rewards.text import FUNCTION_WORDS, plain_words

Judge = Callable[[Sequence[Revision]], Sequence[Revision | None]]
"""Gives each revision back with every edit's risk, or None if it is too long to be read whole."""

_WEIGHT_OF_AN_EDIT, _WEIGHT_OF_A_LOST_WORD = 0.5, 0.25


def faithfulness(revision: Revision) -> float:
    """From 0 to 1, once the edits have been judged.

    Risks are squared, so that the slight doubts about a free but sound rewrite do not add up to a
    fault. An edit weighs more for each content word that it drops, as it also gains more ease.
    """

    def factor(edit: Edit) -> float:
        lost = _content_words(revision.source[edit.start : edit.end]) - _content_words(edit.new)
        weight = _WEIGHT_OF_AN_EDIT + _WEIGHT_OF_A_LOST_WORD * max(0, lost)
        return math.pow(1 - (edit.risk or 0.0) ** 2, weight)

    return math.prod(map(factor, revision.edits), start=1.0)


def soundness(revision: Revision) -> float:
    """The chance that every edit is right. Unlike `faithfulness`, it minds a slight doubt too."""
    return math.prod((1 - (edit.risk or 0.0) for edit in revision.edits), start=1.0)


def _content_words(text: str) -> int:
    return sum(word not in FUNCTION_WORDS for word in plain_words(text))


@dataclass(frozen=True)
class Faithfulness:
    """1 for a copy. A pair that is too long gets 0, since nothing vouches for it."""

    judge: Judge
    measure: Callable[[Revision], float] = faithfulness

    def __call__(self, sources: Sequence[str], candidates: Sequence[str]) -> list[float]:
        judged = self.judge(list(map(align, sources, candidates)))
        return [self.measure(revision) if revision else 0.0 for revision in judged]


@dataclass(frozen=True)
class FitsJudge:
    """1 unless the pair is too long for the judge. It says why such a pair scores nothing."""

    judge: Judge

    def __call__(self, sources: Sequence[str], candidates: Sequence[str]) -> list[float]:
        judged = self.judge(list(map(align, sources, candidates)))
        return [float(revision is not None) for revision in judged]
