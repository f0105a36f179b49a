"""One round for the judge: readers mend a model's rewrites, and others say which mends are needed.

python scripts/mend_round.py sheets DIR REWRITES.jsonl
python scripts/mend_round.py record DIR NAME
python scripts/mend_round.py second-sheets OTHER_DIR NAME
python scripts/mend_round.py second-record OTHER_DIR NAME

A line of REWRITES has `domain`, `source` and `rewrite`. A reader answers DIR/sheet-N.txt in
DIR/answers-N.txt, by the guides in grs_rl/datasets/files/mends.md. A first reader writes `17 R` or
`17 The mended rewrite.`, and a second `17 ac` or `17 -`. The round NAME goes into that folder.
"""

import bz2
import json
import re
import sys
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from string import ascii_lowercase
from typing import Any

from grs_rl.datasets.shipped import FILES, SUFFIX, shipped_rows
from grs_rl.storage.files import read_lines, read_text
from rewards.alignment import differences
from rewards.edits import Edit, Revision

Row = dict[str, Any]
SHEET_ROWS = 500


def sheets(folder: Path, rewrites: str) -> None:
    """Copies and repeats are left out."""
    pairs = {
        (row["source"], row["rewrite"]): row for row in map(json.loads, read_lines(Path(rewrites)))
    }
    rows = [row for (source, rewrite), row in pairs.items() if rewrite != source]
    write_sheets(folder, rows, {at: row["rewrite"] for at, row in enumerate(rows)})
    (folder / "rows.json").write_text(json.dumps(rows))


def record(folder: Path, name: str) -> None:
    """A rewrite with no answer is left out."""
    rows, answers = json.loads((folder / "rows.json").read_text()), read_answers(folder)
    kept = [
        row | {"mended": None if answers[at] in ("R", row["rewrite"]) else answers[at]}
        for at, row in enumerate(rows)
        if at in answers
    ]
    write_round(name, kept)
    wrong = sum(row["mended"] is not None for row in kept)
    print(f"{len(kept)} of {len(rows)} rewrites were read, and {wrong} of those mended")


def second_sheets(folder: Path, name: str) -> None:
    def shown(row: Row) -> str:
        marked = (
            replace(edit, new=f"[{letter}: {row['rewrite'][edit.start : edit.end]} | {edit.new}]")
            for letter, edit in changes(row).items()
        )
        return Revision(row["rewrite"], tuple(marked)).text

    rows = shipped_rows(name)
    write_sheets(folder, rows, {at: shown(row) for at, row in enumerate(rows) if row["mended"]})


def second_record(folder: Path, name: str) -> None:
    rows, answers = shipped_rows(name), read_answers(folder)
    for at, letters in answers.items():
        needed = (edit for letter, edit in changes(rows[at]).items() if letter in letters)
        rows[at]["needed"] = Revision(rows[at]["rewrite"], tuple(needed)).text
    write_round(name, rows)
    upheld = sum(rows[at]["needed"] != rows[at]["rewrite"] for at in answers)
    print(f"{len(answers)} mends were read, and {upheld} of those upheld")


def changes(row: Row) -> dict[str, Edit]:
    return dict(
        zip(ascii_lowercase, differences(row["rewrite"], row["mended"]).edits, strict=False)
    )


def write_sheets(folder: Path, rows: Sequence[Row], shown: Mapping[int, str]) -> None:
    folder.mkdir(parents=True)
    items = [f"{at} {rows[at]['source']}\n=> {text}\n" for at, text in shown.items()]
    for number, first in enumerate(range(0, len(items), SHEET_ROWS), start=1):
        sheet = "".join(items[first : first + SHEET_ROWS])
        (folder / f"sheet-{number}.txt").write_text(sheet, encoding="utf-8")


def read_answers(folder: Path) -> dict[int, str]:
    return {
        int(number): text.strip()
        for path in sorted(folder.glob("answers-*.txt"))
        for number, text in re.findall(r"(?m)^(\d+) (.+)$", read_text(path))
    }


def write_round(name: str, rows: Sequence[Row]) -> None:
    lines = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
    (FILES / f"{name}{SUFFIX}").write_bytes(bz2.compress(lines.encode()))


if __name__ == "__main__":
    step = {
        "sheets": sheets,
        "record": record,
        "second-sheets": second_sheets,
        "second-record": second_record,
    }[sys.argv[1]]
    step(Path(sys.argv[2]), sys.argv[3])
