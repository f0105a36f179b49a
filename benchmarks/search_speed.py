"""`grs-pa` beside the first release's, which comes from this repository's history.

python benchmarks/search_speed.py
"""

import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from machine import measure, print_row

from grs_rl.data.benchmarks import load_test_set

ROOT = Path(__file__).parents[1]
RELEASE = "b7b8158"
SENTENCES = 64


def main(release: Path) -> None:
    archive = release / "code.tar"
    subprocess.run(["git", "archive", "-o", archive, RELEASE], cwd=ROOT, check=True)
    with tarfile.open(archive) as code:
        code.extractall(release, filter="data")
    warm_up, *sentences = load_test_set("asset-valid").sources[: SENTENCES + 1]
    worker = [sys.executable, Path(__file__).with_name("workers") / "search.py"]
    measure([*worker, ROOT], {"warm_up": warm_up, "sentences": []})  # It converts the models.

    print_row("`grs-pa`", "Seconds a sentence", "Ratio", "Same text", "Peak GB")
    first = None
    for name, code_folder in {"The first release": release, "Now": ROOT}.items():
        found = measure([*worker, code_folder], {"warm_up": warm_up, "sentences": sentences})
        first = first or found
        same = sum(map(str.__eq__, found["texts"], first["texts"])) / SENTENCES
        speeds = found["seconds"] / SENTENCES, first["seconds"] / found["seconds"]
        print_row(name, *speeds, f"{same:.0%}", found["memory"])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
