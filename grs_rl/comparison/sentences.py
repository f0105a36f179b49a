"""What the report's sentence browser is given."""

from collections.abc import Mapping, Sequence
from typing import Any

from grs_rl.comparison.entries import BASELINE, HUMAN
from grs_rl.comparison.measures import measure_name
from grs_rl.comparison.ranking import Ranking
from grs_rl.comparison.respelling import is_normalised, respelled
from grs_rl.comparison.results import Row
from grs_rl.data.benchmarks import TestSet
from grs_rl.evaluation.fkgl import fkgl, fkgl_counts
from grs_rl.evaluation.metrics import is_copy
from rewards.alignment import align, differences
from rewards.text import sentences

_SCORES = {
    "sari": "SARI",
    "reward": "reward",
    "reward/faithfulness": "faithfulness",
    "reward/soundness": "soundness",
    "reward/meaning": "meaning",
    "faithful": "faithful",
    "entailed": "entailed",
}
_MEANING_KEPT = {
    "faithful": 1,
    "entailed": 1,
    "reward/faithfulness": 0.9,
    "reward/soundness": 0.5,
    "reward/meaning": 0.8,
}
"""The least score that each model gives a rewrite whose meaning it trusts."""


def browsable(data: TestSet, ranking: Ranking) -> dict[str, Any]:
    """The browser opens on the best system that rewrites, or on its first seed."""
    rows = ranking.rows
    names = {key: measure_name(key) for key in rows[0].resamples} | _SCORES
    systems = [_system(row, data.sources, names) for row in rows if row.outputs]
    lowest = [measure_name(r.measure or "") for r in (ranking, *ranking.others) if r.lowest_wins]
    best = next((row for row in ranking.order or rows if row.name != BASELINE), rows[0])
    return {
        "sources": list(data.sources),
        "systems": systems,
        "first": next(iter(best.runs.values()), best).name,
        "lowest": ["FKGL", *lowest],
        "judged": any(key in rows[0].by_sentence for key in _MEANING_KEPT),
    }


def _system(row: Row, sources: Sequence[str], names: Mapping[str, str]) -> dict[str, Any]:
    assert row.outputs is not None
    texts = list(row.outputs.texts)
    is_respelled = is_normalised(sources, texts)
    compared = list(map(respelled, sources, texts)) if is_respelled else texts
    pairs = list(zip(sources, compared, strict=True))
    scores = {name: row.by_sentence[key] for key, name in names.items() if key in row.by_sentence}
    scores["FKGL"] = [fkgl(*counts) for counts in map(fkgl_counts, sources, texts)]
    kinds = map(_kinds, sources, texts, compared)
    return {
        "row": row.name,
        "name": "first human reference" if row.name == HUMAN else row.name,
        "baseline": row.name == BASELINE,
        "texts": texts,
        "respelled": compared if is_respelled else None,
        "edits": [[[e.start, e.end, e.new] for e in differences(*pair).edits] for pair in pairs],
        "tags": [own + _doubts(row.by_sentence, at) for at, own in enumerate(kinds)],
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


def _kinds(source: str, text: str, compared: str) -> list[str]:
    """Copies and splits are those that the table counts."""
    if source == text:
        return ["copy"]
    kinds = sorted({edit.kind for edit in align(source, compared).edits} - {"split"})
    splits = len(sentences(text)) > len(sentences(source))
    return (["copy"] if is_copy(source, text) else ["changed", *kinds]) + ["split"] * splits


def _doubts(scores: Mapping[str, Sequence[float]], at: int) -> list[str]:
    return ["lost"] * any(scores[k][at] < v for k, v in _MEANING_KEPT.items() if k in scores)
