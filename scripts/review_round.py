"""Have a second reader look at the edits that a round has as right. One doubt makes an edit wrong.

python scripts/review_round.py propose DIR grs_rl/datasets/files/drafts.jsonl
python scripts/review_round.py record DIR grs_rl/datasets/files/drafts.jsonl

The sheets and their answers are those of label_drafts.py.
"""

import argparse
from dataclasses import replace
from pathlib import Path

from label_drafts import answered, sole_choice, write_sheets
from sheets import write_rows

from grs_rl.datasets import rounds


def propose(folder: Path, labels: Path) -> None:
    mended = (labelled.mended for _, labelled in rounds.read_round(labels))
    rows = [{"source": m.source, "choices": list(map(sole_choice, m.edits))} for m in mended]
    write_sheets(folder, rows)


def record(folder: Path, labels: Path) -> None:
    doubted = {
        (row["source"], *own["span"])
        for row in answered(folder)
        for own in row["choices"]
        if not own["right"][0]
    }
    records = []
    for old, labelled in rounds.read_round(labels):
        source, pairs = (
            labelled.revision.source,
            zip(labelled.revision.edits, labelled.wrong, strict=True),
        )
        wrong = tuple(bad or (source, edit.start, edit.end) in doubted for edit, bad in pairs)
        records.append(rounds.as_record(replace(labelled, wrong=wrong), old["domain"], old["by"]))
    write_rows(labels, records)
    print(f"the second reader found {len(doubted)} more edits wrong")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", choices=("propose", "record"))
    parser.add_argument("folder", type=Path)
    parser.add_argument("labels", type=Path)
    arguments = parser.parse_args()
    {"propose": propose, "record": record}[arguments.step](arguments.folder, arguments.labels)
