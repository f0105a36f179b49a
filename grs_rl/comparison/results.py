"""Measure every entry on one test set."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean, stdev
from typing import Any

import numpy as np

from grs_rl.comparison.entries import HUMAN, Outputs
from grs_rl.comparison.scorers import Scorers
from grs_rl.comparison.setups import Setup
from grs_rl.comparison.statistics import (
    Floats,
    interval,
    paired_p_value,
    resampled_mean,
    resampled_sari,
    resampled_sari_parts,
    resampled_score,
    seeds_p_value,
)
from grs_rl.data.benchmarks import TestSet
from grs_rl.evaluation.metrics import Evaluator
from grs_rl.evaluation.sari import sari_parts

_SARI_PARTS = ("add", "keep", "delete")


@dataclass(frozen=True)
class Row:
    name: str
    metrics: dict[str, float]
    outputs: Outputs | None = None
    by_sentence: dict[str, list[float]] = field(default_factory=dict)
    resamples: Mapping[str, Floats] = field(default_factory=dict)
    """Of each measure that is tested."""
    deviations: dict[str, float] = field(default_factory=dict)
    """Standard deviations, in a row that is the mean of several seeds."""
    setup: Setup = field(default_factory=dict)
    runs: Mapping[int, "Row"] = field(default_factory=dict)
    """What such a mean is made of, by seed."""

    def interval(self, key: str | None) -> list[float] | None:
        return interval(self.resamples[key]) if key and key in self.resamples else None


def ranked_by(row: Row) -> str | None:
    """By default: SARI, or else the reward, or else the first metric."""
    return next((key for key in ("sari", "reward", *row.resamples) if key in row.metrics), None)


def measure(
    name: str, outputs: Outputs, data: TestSet, evaluator: Evaluator, scorers: Scorers, ranked: str
) -> Row:
    """SARI, the reward, each metric and the `ranked` measure are tested."""
    texts = outputs.texts
    columns = scorers(data.sources, texts) | scorers.against_references(data, texts)
    counts = evaluator.sari_counts(texts) if data.references else None
    metrics = evaluator(texts, counts) | {k: fmean(v) for k, v in columns.items()}
    resamples = {key: resampled_mean(columns[key]) for key in scorers.tested}
    if counts is not None:
        columns["sari"] = sari_parts(counts).mean(axis=-1).tolist()
        resamples = {"sari": resampled_sari(counts)} | resamples
    if counts is not None and ranked in _SARI_PARTS:
        resamples[ranked] = resampled_sari_parts(counts)[:, _SARI_PARTS.index(ranked)]
    elif ranked in ("fkgl", "bleu"):
        resamples[ranked] = resampled_score(*evaluator.counted(ranked, texts))
    elif ranked in metrics and ranked not in resamples:
        resamples[ranked] = resampled_mean((columns | evaluator.surface(texts))[ranked])
    return Row(name, metrics | outputs.cost | _edits(outputs), outputs, columns, resamples)


def human_row(data: TestSet, scorers: Scorers) -> Row:
    """Each reference against the others, averaged. Models judge only a sentence's first one."""
    rows = [Evaluator(others, bleu=False)(own) for own, others in data.each_against_the_rest()]
    firsts, rest = data.first_against_the_rest()
    columns = scorers(data.sources, firsts)
    columns |= scorers.against_references(rest, firsts) if rest else {}
    metrics = {key: fmean(row[key] for row in rows) for first in rows[:1] for key in first}
    metrics |= {key: fmean(values) for key, values in columns.items()}
    if rest:
        counts = Evaluator(rest, bleu=False).sari_counts(firsts)
        columns["sari"] = sari_parts(counts).mean(axis=-1).tolist()
    return Row(HUMAN, metrics, Outputs(firsts), columns)


def seed_row(name: str, runs: Mapping[int, Row]) -> Row:
    rows = list(runs.values())
    shared = (key for key in rows[0].metrics if all(key in row.metrics for row in rows))
    values = {key: [row.metrics[key] for row in rows] for key in shared}
    return Row(
        f"{name} ({len(rows)} seeds)" if len(rows) > 1 else name,
        {key: fmean(column) for key, column in values.items()},
        resamples={key: np.mean([r.resamples[key] for r in rows], 0) for key in rows[0].resamples},
        deviations={key: stdev(column) for key, column in values.items() if len(rows) > 1},
        setup=rows[0].setup,
        runs=runs,
    )


def p_value(first: Row, second: Row, key: str | None) -> float | None:
    """A lead has to hold over sentences and over seeds, as far as the rows have them."""
    tests = []
    if not all(key in row.metrics for row in (*first.runs.values(), *second.runs.values())):
        return None
    if key and key in first.resamples and key in second.resamples:
        tests.append(paired_p_value(first.resamples[key], second.resamples[key]))
    elif not (first.runs and second.runs):
        return None
    if key and len(seeds := first.runs or second.runs) > 1:
        scores = (
            {seed: row.runs.get(seed, row).metrics[key] for seed in row.runs or seeds}
            for row in (first, second)
        )
        tests.append(seeds_p_value(*scores))
    return max(tests, default=None)


def as_json(rows: Sequence[Row], key: str | None) -> list[dict[str, Any]]:
    def tests(row: Row, key: str | None) -> dict[str, float]:
        found = {other.name: p_value(row, other, key) for other in rows if other is not row}
        return {name: p for name, p in found.items() if p is not None}

    described = (
        {
            "name": row.name,
            **row.metrics,
            **{heading.lower(): value for heading, value in row.setup.items()},
            **{f"{tested}_interval": row.interval(tested) for tested in row.resamples},
            "p_values": tests(row, key) or None,
            **{f"{other}_p_values": tests(row, other) for other in row.resamples if other != key},
            "standard_deviations": row.deviations or None,
            "runs": [{"name": r.name, "seed": seed, **r.metrics} for seed, r in row.runs.items()]
            or None,
            "signature": row.outputs and row.outputs.signature,
        }
        for row in rows
    )
    return [{name: value for name, value in row.items() if value is not None} for row in described]


def _edits(outputs: Outputs) -> dict[str, float]:
    """Iterations a sentence, for each operation (the thesis's table 5.7)."""
    used = [step["operation"] for path in outputs.paths for step in path]
    names, counts = np.unique(used, return_counts=True)
    return {f"edits/{n}": int(c) / len(outputs.paths) for n, c in zip(names, counts, strict=True)}
