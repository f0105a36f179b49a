"""One round for the judge: put a model's rewrites on sheets, and keep the readers' mends.

python scripts/mend_round.py sheets DIR REWRITES.jsonl
python scripts/mend_round.py record DIR NAME

A line of REWRITES has `domain`, `source` and `rewrite`. A reader answers DIR/sheet-N.txt in
DIR/answers-N.txt, as `17 R` or `17 The mended rewrite.`, by the guide in
grs_rl/datasets/files/mends.md. `record` writes the round NAME into that folder.
"""

import bz2
import json
import re
import sys
from pathlib import Path

from grs_rl.datasets.shipped import FILES, SUFFIX
from grs_rl.storage.files import read_lines, read_text

SHEET_ROWS = 500


def sheets(folder: Path, rewrites: str) -> None:
    """Copies and repeats are left out."""
    pairs = {
        (row["source"], row["rewrite"]): row for row in map(json.loads, read_lines(Path(rewrites)))
    }
    rows = [row for (source, rewrite), row in pairs.items() if rewrite != source]
    folder.mkdir(parents=True)
    (folder / "rows.json").write_text(json.dumps(rows))
    shown = [f"{at} {row['source']}\n=> {row['rewrite']}\n" for at, row in enumerate(rows)]
    for number, first in enumerate(range(0, len(rows), SHEET_ROWS), start=1):
        sheet = "".join(shown[first : first + SHEET_ROWS])
        (folder / f"sheet-{number}.txt").write_text(sheet, encoding="utf-8")


def record(folder: Path, name: str) -> None:
    """A rewrite with no answer is left out."""
    rows = json.loads((folder / "rows.json").read_text())
    answers = {
        int(number): text.strip()
        for path in sorted(folder.glob("answers-*.txt"))
        for number, text in re.findall(r"(?m)^(\d+) (.+)$", read_text(path))
    }
    kept = [
        row | {"mended": None if answers[at] in ("R", row["rewrite"]) else answers[at]}
        for at, row in enumerate(rows)
        if at in answers
    ]
    lines = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in kept)
    (FILES / f"{name}{SUFFIX}").write_bytes(bz2.compress(lines.encode()))
    wrong = sum(row["mended"] is not None for row in kept)
    print(f"{len(kept)} of {len(rows)} rewrites were read, and {wrong} of those mended")


if __name__ == "__main__":
    {"sheets": sheets, "record": record}[sys.argv[1]](Path(sys.argv[2]), sys.argv[3])
