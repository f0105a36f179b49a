"""Bootstrap intervals and paired tests over sentences (Koehn, 2004), and tests over seeds."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from grs_rl.evaluation.sari import sari_parts

RESAMPLES = 2000

Floats = NDArray[np.floating]
_BLOCK = 100
_ROUNDING = 1e-9


def resampled_sari(counts: Floats) -> Floats:
    """SARI of resampled test sets, [RESAMPLES]."""
    scores: Floats = resampled_sari_parts(counts).mean(axis=-1)
    return scores


def resampled_sari_parts(counts: Floats) -> Floats:
    """[RESAMPLES, operation]"""
    return sari_parts(_resampled_sums(counts))


def resampled_score(counts: Sequence[Sequence[int]], score: Callable[..., float]) -> Floats:
    """Of a corpus score that is a function of its sentences' summed counts."""
    return np.array([score(*sums) for sums in _resampled_sums(np.array(counts, dtype=float))])


def resampled_mean(values: Sequence[float]) -> Floats:
    return _resampled_sums(np.array(values, dtype=float)) / len(values)


def _resampled_sums(rows: Floats) -> Floats:
    """[sentences, ...] to [RESAMPLES, ...]. Every system gets the same draws."""
    rng, size = np.random.default_rng(0), len(rows)
    flat = rows.reshape(size, -1)
    blocks = (
        rng.multinomial(size, np.full(size, 1 / size), _BLOCK) @ flat
        for _ in range(RESAMPLES // _BLOCK)
    )
    return np.concatenate(list(blocks)).reshape(RESAMPLES, *rows.shape[1:])


def interval(samples: Floats) -> list[float]:
    """The middle 95%."""
    return [float(bound) for bound in np.percentile(samples, [2.5, 97.5])]


def paired_p_value(first: Floats, second: Floats) -> float:
    """Two-sided: twice the share of resamples in which the worse system is not behind."""
    differences = first - second
    against = min((differences <= 0).sum(), (differences >= 0).sum())
    return min(1.0, 2 * (int(against) + 1) / (len(differences) + 1))


def seeds_p_value(first: Mapping[int, float], second: Mapping[int, float]) -> float:
    """A two-sided t-test on scores by seed: paired where the seeds are the same, else Welch's.

    Runs with one seed share their batches and their held-out sentences, which makes them a pair.
    """
    from scipy.special import stdtr  # type: ignore[import-untyped]

    if first.keys() == second.keys():
        samples = [np.array([first[seed] - second[seed] for seed in first])]
    else:
        samples = [np.array(list(first.values())), -np.array(list(second.values()))]
    lead = abs(sum(sample.mean() for sample in samples))
    sizes = np.array([len(sample) for sample in samples])
    variances = np.array([sample.var(ddof=1) for sample in samples]) / sizes
    if np.sqrt(variances.sum()) <= _ROUNDING * lead:
        # Coarse scores can agree exactly, which a t-test takes for certainty: use a sign test.
        return 0.5 ** (int(sizes.min()) - 1) if lead else 1.0
    freedom = variances.sum() ** 2 / (variances**2 / (sizes - 1)).sum()
    return float(2 * stdtr(freedom, -lead / np.sqrt(variances.sum())))
