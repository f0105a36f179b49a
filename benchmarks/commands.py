"""What the commands cost from a shell: starting, longer inputs, and comparing files.

python benchmarks/commands.py
"""

import sys
import tempfile
from pathlib import Path

from machine import measure, print_row

from grs_rl.data.benchmarks import load_test_set

GRS_RL = (sys.executable, "-m", "grs_rl")
SENTENCE = "Applicants must demonstrate that they have resided in Wales for at least 5 years."


def report(name: str, *command: object, repeats: int = 1) -> None:
    found = min((measure(command) for _ in range(repeats)), key=lambda run: run["wall"])
    print_row(name, found["wall"], found["memory"])


def saved(path: Path, lines: list[str]) -> Path:
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


def main(folder: Path) -> None:
    print_row("Command", "Seconds", "Peak GB")
    for imported in ("import torch, transformers", "from transformers import BartModel"):
        report(f"`{imported}`", sys.executable, "-c", imported, repeats=2)
    report("`simplify`, one sentence", *GRS_RL, "simplify", SENTENCE, repeats=3)

    sentences = list(load_test_set("asset-valid").sources)
    for system, counts in {"policy": (500, 2000), "identity": (1000, 1_000_000)}.items():
        for count in counts:
            source = folder / "in.txt"
            with source.open("w", encoding="utf-8") as file:
                file.writelines(f"{sentences[at % len(sentences)]}\n" for at in range(count))
            command = ("simplify", "-i", source, "-o", folder / f"{count}.txt", "--system", system)
            report(f"`{system}`, {count:,} lines", *GRS_RL, *command)

    references = load_test_set("asset").references
    files = [saved(folder / f"{at}.out", list(texts)) for at, texts in enumerate(references)]
    command = ("compare", *files, "--test-set", "asset", "--out", folder / "comparison")
    report(f"`compare`, {len(files)} files on ASSET", *GRS_RL, *command)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
