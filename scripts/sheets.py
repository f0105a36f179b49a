"""The files of the labelling scripts: sheets for readers, and records of their answers."""

import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any


def write_lines_as_sheets(folder: Path, lines: Sequence[str], lines_each: int) -> None:
    for sheet, first in enumerate(range(0, len(lines), lines_each), start=1):
        own = "".join(lines[first : first + lines_each])
        (folder / f"sheet-{sheet}.txt").write_text(own, encoding="utf-8")


def write_rows(path: Path, rows: Iterable[Mapping[str, Any]]) -> None:
    lines = (json.dumps(row, ensure_ascii=False, separators=(",", ":")) for row in rows)
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
