"""What the commands cost from a shell: starting, each system on short and long inputs, comparing.

python benchmarks/commands.py

Every model must have been used once, or its conversion is timed too.
"""

import sys
import tempfile
from collections.abc import Sequence
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from machine import measure, print_row

from grs_rl.data.benchmarks import load_test_set

GRS_RL = (sys.executable, "-m", "grs_rl")
SENTENCE = "Applicants must demonstrate that they have resided in Wales for at least 5 years."
STARTS = {
    "`import torch, transformers`": (sys.executable, "-c", "import torch, transformers"),
    "`simplify`, one sentence": (*GRS_RL, "simplify", SENTENCE),
}
REPEATS = 7
LINES = {
    "policy": (400,),
    "identity": (100_000,),
    **dict.fromkeys(("grs", "grs-pa", "grs-dl", "edit", "edit-bert"), (1, 24)),
}


def saved(path: Path, lines: Sequence[str]) -> Path:
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


def main(folder: Path) -> None:
    print_row("Command", "Seconds", "Ratio", "Peak GB")
    # In turns, so that a slow moment of the machine falls on both.
    turns = [list(map(measure, STARTS.values())) for _ in range(REPEATS)]
    importing = median(first["wall"] for first, _ in turns)

    def report(name: str, *runs: dict[str, float]) -> None:
        seconds = median(run["wall"] for run in runs)
        print_row(name, seconds, seconds / importing, max(run["memory"] for run in runs))

    for name, *runs in zip(STARTS, *turns, strict=True):
        report(name, *runs)

    sentences = load_test_set("asset-valid").sources[600:]
    for system, counts in LINES.items():
        for count in counts:
            source = saved(folder / "in.txt", list(islice(cycle(sentences), count)))
            files = ("-i", source, "-o", folder / f"{system}-{count}.txt")
            run = measure((*GRS_RL, "simplify", *files, "--system", system))
            report(f"`{system}`, {count:,} line{'s' * (count > 1)}", run)

    references = load_test_set("asset").references
    outputs = [saved(folder / f"{at}.out", texts) for at, texts in enumerate(references)]
    command = ("compare", *outputs, "--test-set", "asset", "--out", folder / "comparison")
    report(f"`compare`, {len(outputs)} files on ASSET", measure((*GRS_RL, *command)))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
