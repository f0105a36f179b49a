"""An audit: two readers, who are not told which system wrote what, label unseen sentences' outputs.

python benchmarks/audit.py                                  the table of the audit that is kept here
python benchmarks/audit.py sources DIR WRITTEN FIRST_LINE   DIR/sources.txt
grs-rl simplify --system NAME -i DIR/sources.txt -o DIR/outputs/NAME.txt      for each system
python benchmarks/audit.py sheet DIR                        DIR/sheet.txt
python benchmarks/audit.py record DIR                       keep DIR's audit in place of the last

WRITTEN has 100 newly written sentences. The other 100 are ASSET validation's from FIRST_LINE, which
is over 1,000 and in no earlier audit. `data/audit.md` is the readers' guide, and each reader
answers in DIR/answers-N.txt.
"""

import json
import random
import re
import sys
from pathlib import Path
from statistics import fmean

from machine import print_row, row_name

from grs_rl.data.benchmarks import load_test_set
from grs_rl.storage.files import read_lines

KEPT = Path(__file__).with_name("data") / "audit.jsonl"
HALF = 100
LABELS = {"H": "helped", "N": "no simpler", "B": "broken", "M": "changed meaning"}
HARMS = ("broken", "changed meaning")


def sources(folder: Path, written: str, first_line: str) -> None:
    first = int(first_line)
    texts = load_test_set("asset-valid").sources[first - 1 : first - 1 + HALF]
    texts = [*texts, *read_lines(Path(written))]
    (folder / "outputs").mkdir(parents=True)
    (folder / "first-line.txt").write_text(first_line)
    write_lines(folder / "sources.txt", texts)


def sheet(folder: Path) -> None:
    lines = []
    for at, (source, outputs) in enumerate(rows(folder)):
        if shown := blinded(source, outputs):
            lines += [f"{at}. {source}", *(f"  {at}{mark}. {text}" for text, mark in shown.items())]
    write_lines(folder / "sheet.txt", lines)


def record(folder: Path) -> None:
    """ASSET's half is kept as line numbers and labels."""
    readers = list(map(answers_in, sorted(folder.glob("answers-*.txt"))))
    first, records = int((folder / "first-line.txt").read_text()), []
    for at, (source, outputs) in enumerate(rows(folder)):
        marks = blinded(source, outputs)
        labels = {
            name: [
                LABELS[own[f"{at}{marks[text]}"]] if text in marks else "copy" for own in readers
            ]
            for name, text in outputs.items()
        }
        what = {"line": first + at} if at < HALF else {"source": source, "outputs": outputs}
        records.append(what | {"labels": labels})
    write_lines(KEPT, [json.dumps(each, ensure_ascii=False) for each in records])
    report()


def report() -> None:
    """Shares of all sentences, as the readers' mean. A copy neither helps nor harms."""
    records = list(map(json.loads, read_lines(KEPT)))
    print_row("System", "Helped", "Harmed", "Harmed, ASSET", "Harmed, written", "Agreed on harm")
    for system in sorted(records[0]["labels"]):
        labels = [each["labels"][system] for each in records]
        shares = [share(labels, ("helped",))]
        shares += [share(part, HARMS) for part in (labels, labels[:HALF], labels[HALF:])]
        shares += [fmean(len({label in HARMS for label in own}) == 1 for own in labels)]
        name = row_name(system, system.startswith("plain"))
        print_row(name, *(f"{100 * each:.1f}%" for each in shares))


def share(labels: list[list[str]], wanted: tuple[str, ...]) -> float:
    return fmean(label in wanted for own in labels for label in own)


def rows(folder: Path) -> list[tuple[str, dict[str, str]]]:
    outputs = {path.stem: read_lines(path) for path in sorted(folder.glob("outputs/*.txt"))}
    return [
        (source, dict(zip(outputs, texts, strict=True)))
        for source, *texts in zip(
            read_lines(folder / "sources.txt"), *outputs.values(), strict=True
        )
    ]


def blinded(source: str, outputs: dict[str, str]) -> dict[str, str]:
    """A letter for each distinct rewrite, in an order that says nothing about its system."""
    texts = sorted(set(outputs.values()) - {source})
    random.Random(source).shuffle(texts)
    return {text: chr(ord("a") + at) for at, text in enumerate(texts)}


def answers_in(path: Path) -> dict[str, str]:
    return dict(re.findall(r"(\d+[a-z]?)\.? +([A-Z])\b", path.read_text(encoding="utf-8")))


def write_lines(path: Path, lines: list[str]) -> None:
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")


if __name__ == "__main__":
    if len(sys.argv) == 1:
        report()
    else:
        step = {"sources": sources, "sheet": sheet, "record": record}[sys.argv[1]]
        step(Path(sys.argv[2]), *sys.argv[3:])
