"""Have plain rewrites written and read again, and keep those that pass.

python scripts/write_plain.py propose DIR    DIR/sheet-N.txt, for writers
python scripts/write_plain.py review DIR     DIR/pairs-N.txt, for other readers
python scripts/write_plain.py record DIR     grs_rl/datasets/files/plain.jsonl

A writer answers in `rewrites-N.txt`, as `17. The rewrite.`, or `17. =` to leave a sentence alone. A
reader lists the faulty pairs in `faults-N.txt`, a number a line. That folder's README is the guide.
"""

import argparse
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from sheets import write_lines_as_sheets, write_rows

from grs_rl.datasets import rounds
from grs_rl.datasets.supervision import REWRITES
from grs_rl.storage.files import read_lines, read_text

MOST = {"letters": 2800, "notices": 900, "law": 1500, "medicine": 1900, "wikipedia": 2500}
SHEET_LINES = 300


def sources() -> list[tuple[str, str]]:
    """The drafts' sentences, with their domains. They were chosen to repeat each hard word."""
    found, taken = [], Counter[str]()
    for record, labelled in rounds.read_round(rounds.path_of("drafts")):
        taken[record["domain"]] += 1
        if taken[record["domain"]] <= MOST[record["domain"]]:
            found.append((record["domain"], labelled.revision.source))
    return sorted(found, key=lambda pair: pair[0])


def rewrites(path: Path, given: Sequence[tuple[str, str]]) -> Iterator[tuple[int, str]]:
    for number, text in re.findall(r"(?m)^(\d+)\. (.+)$", read_text(path)):
        yield int(number), given[int(number)][1] if text.strip() == "=" else text.strip()


def propose(folder: Path) -> None:
    folder.mkdir(parents=True)
    lines = [f"{at}. {source}\n" for at, (_, source) in enumerate(sources())]
    write_lines_as_sheets(folder, lines, SHEET_LINES)


def review(folder: Path) -> None:
    given = sources()
    for path in folder.glob("rewrites-*.txt"):
        pairs = (f"{at}. {given[at][1]}\n  => {text}\n" for at, text in rewrites(path, given))
        target = path.with_name(path.name.replace("rewrites", "pairs"))
        target.write_text("".join(pairs), encoding="utf-8")


def record(folder: Path) -> None:
    """A sheet that had no second reading is left out."""
    given, kept, read = sources(), {}, 0
    for path in folder.glob("faults-*.txt"):
        faults = {int(line.split()[0].rstrip(".")) for line in read_lines(path) if line.strip()}
        own = dict(rewrites(path.with_name(path.name.replace("faults", "rewrites")), given))
        kept |= {at: text for at, text in own.items() if at not in faults}
        read += len(own)
    records = (
        {"sentence": rounds.name_of(source), "domain": domain}
        | ({} if kept[at] == source else {"rewrite": kept[at]})
        for at, (domain, source) in enumerate(given)
        if at in kept
    )
    write_rows(REWRITES, records)
    print(f"kept {len(kept)} of {read}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", choices=("propose", "review", "record"))
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    {"propose": propose, "review": review, "record": record}[arguments.step](arguments.folder)
