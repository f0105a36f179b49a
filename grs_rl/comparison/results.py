"""Measure every entry on one test set."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean, stdev
from typing import Any

import numpy as np

from grs_rl.comparison.entries import HUMAN, Outputs
from grs_rl.comparison.scorers import Scorers
from grs_rl.comparison.setups import Setup
from grs_rl.comparison.statistics import Floats, interval, paired_p_value, resampled_sari
from grs_rl.data.benchmarks import TestSet
from grs_rl.evaluation.metrics import Evaluator
from grs_rl.evaluation.sari import sari_parts


@dataclass(frozen=True)
class Row:
    name: str
    metrics: dict[str, float]
    outputs: Outputs | None = None
    by_sentence: dict[str, list[float]] = field(default_factory=dict)
    resamples: Floats | None = None
    deviations: dict[str, float] = field(default_factory=dict)
    """Standard deviations, in a row that is the mean of several seeds."""
    setup: Setup = field(default_factory=dict)

    @property
    def interval(self) -> list[float] | None:
        return None if self.resamples is None else interval(self.resamples)


def measure(
    name: str, outputs: Outputs, data: TestSet, evaluator: Evaluator, scorers: Scorers
) -> Row:
    columns = scorers(data.sources, outputs.texts)
    counts = evaluator.sari_counts(outputs.texts) if data.references else None
    metrics = evaluator(outputs.texts, counts) | {k: fmean(v) for k, v in columns.items()}
    row = Row(name, metrics | outputs.cost | _edits(outputs), outputs, columns)
    if counts is None:
        return row
    by_sentence = columns | {"sari": sari_parts(counts).mean(axis=-1).tolist()}
    return replace(row, by_sentence=by_sentence, resamples=resampled_sari(counts))


def human_row(data: TestSet, scorers: Scorers) -> Row:
    """Each reference against the others, averaged. Models judge only the first reference."""
    rows = []
    for at, own in enumerate(data.references):
        others = replace(data, references=[*data.references[:at], *data.references[at + 1 :]])
        rows.append(Evaluator(others, bleu=False)(own))
    columns = scorers(data.sources, data.references[0])
    metrics = {key: fmean(row[key] for row in rows) for key in rows[0]}
    metrics |= {key: fmean(values) for key, values in columns.items()}
    return Row(HUMAN, metrics, Outputs(data.references[0]), columns)


def seed_row(rows: Sequence[Row]) -> Row:
    values = {key: [row.metrics[key] for row in rows] for key in rows[0].metrics}
    return Row(
        f"{rows[0].name} ({len(rows)} seeds)",
        {key: fmean(column) for key, column in values.items()},
        deviations={key: stdev(column) for key, column in values.items()},
        setup=rows[0].setup,
    )


def p_values(rows: Sequence[Row]) -> dict[str, dict[str, float]]:
    tested = {row.name: row.resamples for row in rows if row.resamples is not None}
    return {
        name: {
            other: paired_p_value(own, theirs) for other, theirs in tested.items() if other != name
        }
        for name, own in tested.items()
    }


def as_json(rows: Sequence[Row]) -> list[dict[str, Any]]:
    tests = p_values(rows)
    described = (
        {
            "name": row.name,
            **row.metrics,
            **{heading.lower(): value for heading, value in row.setup.items()},
            "sari_interval": row.interval,
            "p_values": tests.get(row.name),
            "standard_deviations": row.deviations or None,
            "signature": row.outputs and row.outputs.signature,
        }
        for row in rows
    )
    return [{key: value for key, value in row.items() if value is not None} for row in described]


def _edits(outputs: Outputs) -> dict[str, float]:
    """Iterations a sentence, for each operation (the thesis's table 5.7)."""
    used = [step["operation"] for path in outputs.paths for step in path]
    names, counts = np.unique(used, return_counts=True)
    return {f"edits/{n}": int(c) / len(outputs.paths) for n, c in zip(names, counts, strict=True)}
