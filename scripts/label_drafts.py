"""Draft rewrites with a choice of wordings, have each choice labelled, and keep the right ones.

python scripts/label_drafts.py propose DIR --covering 9000 --random 2500
python scripts/label_drafts.py record DIR grs_rl/datasets/files/wordings-2.jsonl

`propose` writes sheets to DIR. A reader answers `sheet-N.txt` in `answers-N.txt`, by the guide in
grs_rl/datasets/files/labels.md. `record` writes the wordings' labels, and then `drafts.jsonl`.
"""

import argparse
import heapq
import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from sheets import write_lines_as_sheets, write_rows

from grs_rl.datasets import rounds
from grs_rl.datasets.drafts import drafts
from grs_rl.datasets.labelled import Labelled
from grs_rl.datasets.pool import pool
from grs_rl.datasets.proposals import apart
from grs_rl.datasets.wording.phrasebook import (
    Phrasebook,
    labelled_wordings,
    phrasebook,
    places_in,
    saving,
)
from grs_rl.datasets.wording.places import Place
from grs_rl.models.parsers import load_spacy
from grs_rl.storage.files import read_lines
from rewards.alignment import align
from rewards.edits import Edit, Revision

Row = dict[str, Any]

SHEET_LINES = 400
OPTIONS = 4
HALF_LEARNED = 6
"""After this many uses of a key, one more is worth half as much as the first."""


def most_instructive(keys: Mapping[str, Sequence[str]], seen: Counter[str]) -> Iterator[str]:
    """Sentences, by how much they teach for their length, given all those before them."""

    def worth(sentence: str) -> float:
        new = sum(0.5 ** (seen[key] / HALF_LEARNED) for key in keys[sentence])
        return new / (len(sentence.split()) + 6)

    waiting = sorted((-worth(sentence), sentence) for sentence in keys)
    while waiting:
        _, sentence = heapq.heappop(waiting)
        if waiting and -worth(sentence) > waiting[0][0]:
            heapq.heappush(waiting, (-worth(sentence), sentence))
        else:
            seen.update(keys[sentence])
            yield sentence


def worth_a_try() -> Phrasebook:
    """What was right even once, and what was right in place of that. A phrase needs more proof."""
    records = labelled_wordings()
    proven, found = phrasebook(records), {}
    for key, once in phrasebook(records, least_right=1, least_share=0.3).items():
        part = key.partition("/")[2]
        further = (w for own in once for w in proven.get(f"{own}/{part}", ())[:1] if w)
        options = [*once[: OPTIONS - 1], *(w for w in further if saving(key, w)), *once]
        if key in proven or (" " not in key and any(options)):
            found[key] = list(dict.fromkeys(options))[:OPTIONS]
    return found


def choices(source: str, recast: str, places: Sequence[Place], book: Phrasebook) -> list[Row]:
    """A recast or a split has one option. No two choices touch."""
    found = {e: {"shown": [e.new], "edits": [e]} for e in align(source, recast).edits}
    for place in places:
        edits = {w: align(source, place.reworded(w)).edits for w in book[place.key]}
        if options := [wording for wording, own in edits.items() if len(own) == 1]:
            found[Edit(place.start, place.end, "")] = {
                "key": place.key,
                "options": options,
                "shown": [place.in_form(wording) or "-" for wording in options],
                "edits": [edits[wording][0] for wording in options],
            }
    recasts = [edit for edit, own in found.items() if "key" not in own]
    kept = [e for e in found if e in recasts or e in apart([*recasts, e])]
    return [
        found[e]
        | {"span": [e.start, e.end], "edits": [[o.start, o.end, o.new] for o in found[e]["edits"]]}
        for e in Revision(source).keeping(kept).edits
    ]


def sole_choice(edit: Edit) -> Row:
    span = [edit.start, edit.end]
    return {"shown": [edit.new or "-"], "span": span, "edits": [[*span, edit.new]]}


def marked(row: Row) -> str:
    source = row["source"]
    shown = (
        Edit(*own["span"], f"{{{source[slice(*own['span'])]} => {' | '.join(own['shown'])}}}")
        for own in row["choices"]
    )
    return Revision(source, tuple(shown)).text


def propose(arguments: argparse.Namespace) -> None:
    domains, book = pool(), worth_a_try()
    places = {doc.text: places_in(doc, book) for doc in load_spacy().pipe(domains)}
    keys = {sentence: [place.key for place in own] for sentence, own in places.items()}
    chosen = [s for s, domain in domains.items() if domain == "wikipedia"][: arguments.random]
    chosen += [s for s, domain in domains.items() if domain in ("letters", "notices")]
    seen = Counter(key for sentence in chosen for key in keys.pop(sentence))
    chosen += islice(most_instructive(keys, seen), arguments.covering)
    chosen.sort(key=rounds.name_of)
    rows = [
        {"source": s, "domain": domains[s], "choices": choices(s, recast, places[s], book)}
        for s, recast in zip(chosen, drafts(chosen, {}), strict=True)
    ]
    write_sheets(arguments.folder, rows)


def write_sheets(folder: Path, rows: Sequence[Row]) -> None:
    folder.mkdir(parents=True)
    write_rows(folder / "proposed.jsonl", rows)
    lines = [f"{at}. {marked(row)}\n" for at, row in enumerate(rows) if row["choices"]]
    write_lines_as_sheets(folder, lines, SHEET_LINES)


def answered(folder: Path) -> Iterator[Row]:
    """The rows that have an answer for each choice, which gains `right`, a flag for each option."""
    lines = (line for path in folder.glob("answers-*.txt") for line in read_lines(path))
    found = (re.fullmatch(r"(\d+)\.? ([\d ]+)", line) for line in lines)
    answers = {int(match[1]): match[2].split() for match in found if match}
    for at, row in enumerate(map(json.loads, read_lines(folder / "proposed.jsonl"))):
        if len(marks := answers.get(at, [])) == len(row["choices"]):
            for own, digits in zip(row["choices"], marks, strict=True):
                own["right"] = [str(n + 1) in digits for n in range(len(own["edits"]))]
            yield row


def wording_records(row: Row) -> Iterator[Row]:
    for own in (own for own in row["choices"] if "key" in own):
        right = [w for w, is_right in zip(own["options"], own["right"], strict=True) if is_right]
        yield {
            "sentence": rounds.name_of(row["source"]),
            "domain": row["domain"],
            **{name: own[name] for name in ("span", "key")},
            "right": right,
            "wrong": [wording for wording in own["options"] if wording not in right],
        }


def draft_record(row: Row, book: Phrasebook) -> Row:
    """At each place, the phrasebook's best wording that is right there, or else its very best."""
    wrong: dict[Edit, bool] = {}
    for own in row["choices"]:
        if "key" in own:
            known = (w for w in book.get(own["key"], ()) if w in own["options"])
            order = list(map(own["options"].index, known))
        else:
            order = [0]
        for at in sorted(order, key=lambda at: not own["right"][at])[:1]:
            wrong[Edit(*own["edits"][at])] = not own["right"][at]
    made: list[Edit] = []
    for edit in wrong:
        made += [] if made and made[-1].end > edit.start else [edit]
    labelled = Labelled.of(Revision(row["source"], tuple(made)), [wrong[edit] for edit in made])
    return rounds.as_record(labelled, row["domain"], "drafts")


def record(arguments: argparse.Namespace) -> None:
    rows = list(answered(arguments.folder))
    write_rows(arguments.out, (each for row in rows for each in wording_records(row)))
    book = phrasebook(labelled_wordings(), least_right=2, least_share=0.36)
    write_rows(rounds.FILES / "drafts.jsonl", (draft_record(row, book) for row in rows))
    print(f"{len(rows)} sentences have an answer for each choice")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    proposing, recording = commands.add_parser("propose"), commands.add_parser("record")
    for command, run in ((proposing, propose), (recording, record)):
        command.add_argument("folder", type=Path)
        command.set_defaults(run=run)
    proposing.add_argument("--covering", type=int, required=True, help="chosen for their words")
    proposing.add_argument("--random", type=int, required=True, help="from Wikipedia, as they come")
    recording.add_argument("out", type=Path)
    arguments = parser.parse_args()
    arguments.run(arguments)


if __name__ == "__main__":
    main()
