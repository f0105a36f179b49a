"""Propose cuts of detail in the drafts' sentences, and have each labelled, for the level `strong`.

python scripts/label_cuts.py propose DIR --sentences 8000
python scripts/label_cuts.py record DIR

The sheets and their answers are those of label_drafts.py. `record` writes `cuts.jsonl`.
"""

import argparse
from itertools import islice
from pathlib import Path

from label_drafts import answered, draft_record, sole_choice, write_sheets
from sheets import write_rows

from grs_rl.datasets import rounds
from grs_rl.datasets.editing.details import details
from grs_rl.datasets.proposals import apart
from grs_rl.models.parsers import load_spacy
from rewards.edits import Revision

MOST_CUTS = 4


def propose(arguments: argparse.Namespace) -> None:
    drafted = islice(rounds.read_round(rounds.path_of("drafts")), arguments.sentences)
    domains = {labelled.revision.source: record["domain"] for record, labelled in drafted}
    rows = []
    for doc in load_spacy().pipe(domains):
        edits = Revision(doc.text).keeping(apart(details(doc))[:MOST_CUTS]).edits
        choices = list(map(sole_choice, edits))
        rows.append({"source": doc.text, "domain": domains[doc.text], "choices": choices})
    write_sheets(arguments.folder, rows)


def record(arguments: argparse.Namespace) -> None:
    records = (draft_record(row, {}) | {"by": "cuts"} for row in answered(arguments.folder))
    write_rows(rounds.FILES / "cuts.jsonl", records)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    proposing, recording = commands.add_parser("propose"), commands.add_parser("record")
    for command, run in ((proposing, propose), (recording, record)):
        command.add_argument("folder", type=Path)
        command.set_defaults(run=run)
    proposing.add_argument("--sentences", type=int, required=True)
    arguments = parser.parse_args()
    arguments.run(arguments)


if __name__ == "__main__":
    main()
