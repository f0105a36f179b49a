"""Is the judge safe to optimise? How often its favourite of six easier words is wrong.

python benchmarks/favourite_swaps.py LABELS MAX_RISK [MAX_RISK ...] [--judge JUDGE]

LABELS comes from `scripts/harden_judge.py propose --by substitution`, with the same judge.
"""

import argparse
from pathlib import Path
from statistics import fmean

from machine import print_row

from grs_rl.config.hardware import Hardware
from grs_rl.datasets.proposals import hard_words
from grs_rl.datasets.rounds import read_round
from grs_rl.models.parsers import load_spacy
from grs_rl.scoring.store import ModelStore
from search.parsing import SpacyParser


def main(labels: Path, thresholds: list[float], judge: str) -> None:
    rows = list(read_round(labels))
    parses = SpacyParser(load_spacy())([each.revision.source for _, each in rows])
    judged = ModelStore(Hardware()).judge(judge)([each.revision for _, each in rows])
    print_row("Risk at most", "Text", "Hard words", "Swaps", "Share of hard words", "Wrong")
    for most in thresholds:
        for domain in ("all", *sorted({record["domain"] for record, _ in rows})):
            hard, wrong = 0, []
            for (record, each), parse, read in zip(rows, parses, judged, strict=True):
                if read and domain in ("all", record["domain"]):
                    hard += len(hard_words(parse))
                    swaps = zip(read.edits, each.wrong, strict=True)
                    wrong += [bad for edit, bad in swaps if (edit.risk or 0) <= most]
            faults = f"{sum(wrong)} ({fmean(wrong):.1%})" if wrong else "-"
            print_row(most, domain, hard, len(wrong), f"{len(wrong) / hard:.1%}", faults)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("labels", type=Path)
    parser.add_argument("thresholds", nargs="+", type=float, metavar="MAX_RISK")
    parser.add_argument("--judge", default="judge")
    main(**vars(parser.parse_args()))
