"""One HTML file that works offline."""

import base64
from collections.abc import Mapping, Sequence
from typing import Any

import jinja2

from grs_rl.comparison.results import Row
from grs_rl.comparison.table import Table
from grs_rl.data.benchmarks import TestSet
from rewards.alignment import differences


def render_report(
    data: TestSet,
    signature: str,
    rows: Sequence[Row],
    table: Table,
    pictures: Mapping[str, bytes | None],
) -> str:
    """Jinja escapes all text, and its `tojson` writes every `<` as an escape."""
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("grs_rl.comparison", "templates"), autoescape=True
    )
    systems = [_browsable(row, data.sources) for row in rows if row.outputs]
    return environment.get_template("report.html").render(
        name=data.name,
        signature=signature,
        table=table,
        pictures={title: base64.b64encode(svg).decode() for title, svg in pictures.items() if svg},
        data={"sources": list(data.sources), "systems": systems},
    )


def _browsable(row: Row, sources: Sequence[str]) -> dict[str, Any]:
    assert row.outputs is not None
    shown = ("sari", "reward", "reward/meaning", "entailed", "faithful")
    return {
        "name": row.name,
        "texts": list(row.outputs.texts),
        "edits": [
            [[edit.start, edit.end, edit.new] for edit in revision.edits]
            for revision in map(differences, sources, row.outputs.texts)
        ],
        "scores": {
            key.removeprefix("reward/"): [round(value, 2) for value in row.by_sentence[key]]
            for key in shown
            if key in row.by_sentence
        },
        "paths": [
            [
                [s["operation"], s["words"], s["text"], s["before"]["total"], s["after"]["total"]]
                for s in path
            ]
            for path in row.outputs.paths
        ],
    }
