"""An audit: a reader, who is not told which system wrote what, labels outputs on unseen sentences.

python benchmarks/audit.py                                  the table of the audit that is kept here
python benchmarks/audit.py sources DIR WRITTEN FIRST_LINE   DIR/sources.txt and DIR/sheet-needs.txt
grs-rl simplify --system NAME -i DIR/sources.txt -o DIR/outputs/NAME.txt      for each system
python benchmarks/audit.py sheet DIR                        DIR/sheet-outputs.txt
python benchmarks/audit.py record DIR                       keep DIR's audit in place of the last

WRITTEN has 100 newly written sentences. The other 100 are ASSET validation's from FIRST_LINE, which
is over 1,000 and in no earlier audit. `data/audit.md` is the reader's guide.
"""

import json
import random
import re
import sys
from pathlib import Path

from machine import print_row

from grs_rl.data.benchmarks import load_test_set
from grs_rl.storage.files import read_lines

KEPT = Path(__file__).with_name("data") / "audit.jsonl"
HALF = 100
LABELS = {"H": "helped", "N": "no simpler", "B": "broken", "M": "changed meaning"}


def sources(folder: Path, written: str, first_line: str) -> None:
    first = int(first_line)
    texts = load_test_set("asset-valid").sources[first - 1 : first - 1 + HALF]
    texts = [*texts, *read_lines(Path(written))]
    (folder / "outputs").mkdir(parents=True)
    (folder / "first-line.txt").write_text(first_line)
    write_lines(folder / "sources.txt", texts)
    write_lines(folder / "sheet-needs.txt", [f"{at}. {text}" for at, text in enumerate(texts)])


def sheet(folder: Path) -> None:
    lines = []
    for at, (source, outputs) in enumerate(rows(folder)):
        if shown := blinded(source, outputs):
            lines += [f"{at}. {source}", *(f"  {at}{mark}. {text}" for text, mark in shown.items())]
    write_lines(folder / "sheet-outputs.txt", lines)


def record(folder: Path) -> None:
    """ASSET's half is kept as line numbers and labels."""
    needs, answers = (answers_in(folder / f"answers-{name}.txt") for name in ("needs", "outputs"))
    first, records = int((folder / "first-line.txt").read_text()), []
    for at, (source, outputs) in enumerate(rows(folder)):
        marks = blinded(source, outputs)
        labels = {
            name: LABELS[answers[f"{at}{marks[text]}"]] if text in marks else "copy"
            for name, text in outputs.items()
        }
        what = {"line": first + at} if at < HALF else {"source": source, "outputs": outputs}
        records.append(what | {"needs_work": needs[str(at)] == "Y", "labels": labels})
    write_lines(KEPT, [json.dumps(each, ensure_ascii=False) for each in records])
    report()


def report() -> None:
    """Helped is counted among the sentences that need work, and harmed among all."""
    records = list(map(json.loads, read_lines(KEPT)))
    halves = {"ASSET": records[:HALF], "written": records[HALF:]}
    needy = {name: [each for each in half if each["needs_work"]] for name, half in halves.items()}
    print_row(
        "System",
        *(f"Helped, of {len(half)} {name}" for name, half in needy.items()),
        *(f"Harmed, of {len(half)} {name}" for name, half in halves.items()),
    )
    for system in sorted(records[0]["labels"]):
        helped = (count(half, system, ("helped",)) for half in needy.values())
        harmed = (count(half, system, ("broken", "changed meaning")) for half in halves.values())
        print_row(f"`{system}`" + " (supervised)" * system.startswith("plain"), *helped, *harmed)


def count(records: list[dict], system: str, labels: tuple[str, ...]) -> int:
    return sum(each["labels"][system] in labels for each in records)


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
