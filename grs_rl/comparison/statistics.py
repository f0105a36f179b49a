"""Bootstrap intervals and paired tests for SARI (Koehn, 2004)."""

import numpy as np
from numpy.typing import NDArray

from grs_rl.evaluation.sari import sari_parts

RESAMPLES = 2000

Floats = NDArray[np.floating]
_BLOCK = 100


def resampled_sari(counts: Floats) -> Floats:
    """SARI of resampled test sets, [RESAMPLES]. Every system gets the same draws."""
    rng, size = np.random.default_rng(0), len(counts)
    flat = counts.reshape(size, -1)
    blocks = (
        rng.multinomial(size, np.full(size, 1 / size), _BLOCK) @ flat
        for _ in range(RESAMPLES // _BLOCK)
    )
    totals = np.concatenate(list(blocks)).reshape(RESAMPLES, *counts.shape[1:])
    scores: Floats = sari_parts(totals).mean(axis=-1)
    return scores


def interval(samples: Floats) -> list[float]:
    """The middle 95%."""
    return [float(bound) for bound in np.percentile(samples, [2.5, 97.5])]


def paired_p_value(first: Floats, second: Floats) -> float:
    """Two-sided: twice the share of resamples in which the worse system is not behind."""
    differences = first - second
    against = min((differences <= 0).sum(), (differences >= 0).sum())
    return min(1.0, 2 * (int(against) + 1) / (len(differences) + 1))
