"""Does a reward put people's simplification above the copy, and above itself with a fault in it?

python benchmarks/references.py [REWARD ...]

It reads lines 501 to 1,000 of ASSET validation, because the first 500 chose the reward's settings.
Each source counts with one reference, in turn. The faults are model-written, and a tie is a loss.
"""

import json
import sys
from collections.abc import Sequence
from operator import gt
from pathlib import Path
from statistics import fmean

from machine import print_row

import grs_rl
from grs_rl.data.benchmarks import load_test_set
from grs_rl.storage.files import read_lines

FAULTS = Path(__file__).with_name("data") / "written_faults.jsonl"
LINES = range(500, 1000)

Contest = tuple[str, str, str]
"""A source, the text that should win, and the one that should lose."""


def contests() -> dict[str, list[Contest]]:
    data = load_test_set("asset-valid")
    count = len(data.references)
    copies = [(data.sources[at], data.references[at % count][at], data.sources[at]) for at in LINES]
    spoiled = []
    for fault in map(json.loads, read_lines(FAULTS)):
        at = fault["line"] - 1
        reference = data.references[fault["reference"]][at]
        faulty = reference[: fault["start"]] + fault["new"] + reference[fault["end"] :]
        spoiled.append((data.sources[at], reference, faulty))
    return {"Above the copy": copies, "Above itself with a fault": spoiled}


def share_won(reward: grs_rl.Reward, rows: Sequence[Contest]) -> str:
    sources, *sides = zip(*rows, strict=True)
    better, worse = ([score.total for score in reward(sources, texts)] for texts in sides)
    return f"{fmean(map(gt, better, worse)):.1%} of {len(rows)}"


def main(names: Sequence[str]) -> None:
    found = contests()
    print_row("People's simplification", *found)
    for name in names:
        reward = grs_rl.load_reward(name)
        print_row(name, *(share_won(reward, rows) for rows in found.values()))


if __name__ == "__main__":
    main(sys.argv[1:] or ("judged",))
