"""What the report's sentence browser is given."""

from collections.abc import Mapping, Sequence
from typing import Any

from grs_rl.comparison.entries import BASELINE, HUMAN
from grs_rl.comparison.ranking import Ranking
from grs_rl.comparison.results import Row
from grs_rl.data.benchmarks import TestSet
from grs_rl.evaluation.fkgl import fkgl, fkgl_counts
from grs_rl.evaluation.sari import tokens
from rewards.alignment import align, differences
from rewards.text import sentences

_SCORES = {
    "sari": "SARI",
    "reward": "reward",
    "reward/faithfulness": "faithfulness",
    "reward/meaning": "meaning",
    "faithful": "faithful",
    "entailed": "entailed",
}
_MEANING_KEPT = {"faithful": 1, "entailed": 1, "reward/faithfulness": 0.7, "reward/meaning": 0.8}
"""The least score that each model gives a rewrite whose meaning it trusts."""


def browsable(data: TestSet, ranking: Ranking) -> dict[str, Any]:
    """The browser opens on the best system that rewrites, or on its first seed."""
    rows = ranking.rows
    systems = [_system(row, data.sources) for row in rows if row.outputs]
    best = next((row for row in ranking.order or rows if row.name != BASELINE), rows[0])
    return {
        "sources": list(data.sources),
        "systems": systems,
        "first": next(iter(best.runs.values()), best).name,
        "judged": any(key in rows[0].by_sentence for key in _MEANING_KEPT),
    }


def _system(row: Row, sources: Sequence[str]) -> dict[str, Any]:
    assert row.outputs is not None
    pairs = list(zip(sources, row.outputs.texts, strict=True))
    scores = {name: row.by_sentence[key] for key, name in _SCORES.items() if key in row.by_sentence}
    scores["FKGL"] = [fkgl(*fkgl_counts(*pair)) for pair in pairs]
    return {
        "row": row.name,
        "name": "first human reference" if row.name == HUMAN else row.name,
        "baseline": row.name == BASELINE,
        "texts": list(row.outputs.texts),
        "edits": [[[e.start, e.end, e.new] for e in differences(*pair).edits] for pair in pairs],
        "tags": [_kinds(*pair) + _doubts(row.by_sentence, at) for at, pair in enumerate(pairs)],
        # Pairs, because Jinja sorts an object's keys.
        "scores": [[name, [round(v, 3) for v in values]] for name, values in scores.items()],
        "paths": [
            [
                [s["operation"], s["words"], s["text"], s["before"]["total"], s["after"]["total"]]
                for s in path
            ]
            for path in row.outputs.paths
        ],
    }


def _kinds(source: str, text: str) -> list[str]:
    """Copies and splits are those that the table counts."""
    if source == text:
        return ["copy"]
    kinds = sorted({edit.kind for edit in align(source, text).edits} - {"split"})
    splits = len(sentences(text)) > len(sentences(source))
    copies = tokens(source) == tokens(text)
    return (["copy"] if copies else ["changed", *kinds]) + ["split"] * splits


def _doubts(scores: Mapping[str, Sequence[float]], at: int) -> list[str]:
    return ["lost"] * any(scores[k][at] < v for k, v in _MEANING_KEPT.items() if k in scores)
