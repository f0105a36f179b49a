"""How well a score tells two classes apart."""

from collections.abc import Sequence

import numpy as np


def auc(scores: Sequence[float], positive: Sequence[bool]) -> float:
    """The chance that a positive scores above a negative. A tie, or a missing class, gives half."""
    values, marked = np.asarray(scores), np.asarray(positive, dtype=bool)
    if marked.all() or not marked.any():
        return 0.5
    negatives = np.sort(values[~marked])
    below, level = (np.searchsorted(negatives, values[marked], side) for side in ("left", "right"))
    return float((below + level).mean() / 2 / len(negatives))
