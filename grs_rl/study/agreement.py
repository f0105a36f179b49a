"""How far raters agree. A unit is the answers that they gave to one item."""

from collections.abc import Sequence
from itertools import combinations
from statistics import fmean

import numpy as np

from grs_rl.study.questions import Answer

Units = Sequence[Sequence[Answer]]


def share_alike(units: Units) -> float:
    """Of all pairs of answers to one item."""
    return fmean(a == b for unit in units for a, b in combinations(unit, 2))


def krippendorff_alpha(units: Units, ordinal: bool) -> float | None:
    """1 is full agreement and 0 is chance. It is undefined where only one answer was ever given."""
    values = sorted({answer for unit in units for answer in unit})
    if len(values) < 2:
        return None
    counts = np.array([[unit.count(value) for value in values] for unit in units])
    totals = counts.sum(axis=0)
    ranks = totals.cumsum() - totals / 2
    distances = np.subtract.outer(ranks, ranks) ** 2 if ordinal else 1 - np.eye(len(values))
    observed = (((counts @ distances) * counts).sum(axis=1) / (counts.sum(axis=1) - 1)).sum()
    expected = totals @ distances @ totals / (totals.sum() - 1)
    return float(1 - observed / expected)
