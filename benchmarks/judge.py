"""How well judges and the NLI audit tell right rewrites from wrong ones.

python benchmarks/judge.py [JUDGE ...] [--validation] [--peers]

Without `--validation` it reads the test sets, which is for weights that ship.
"""

import argparse
import random
from collections.abc import Sequence
from statistics import fmean

from machine import print_row

import grs_rl
from grs_rl.config.hardware import Hardware
from grs_rl.config.rewards import reward_config
from grs_rl.data.substitutes import swords
from grs_rl.datasets import rounds, substitutions
from grs_rl.datasets.labelled import Labelled
from grs_rl.evaluation.auc import auc
from grs_rl.scoring.store import ModelStore
from rewards.judge import Faithfulness

SWORDS_SWAPS = 1200
AUDIT = reward_config("faithful")
PEERS = {"entailed": 0.5}
"""Rewards, each with the least score that counts as a pass."""


def swords_swaps(validation: bool) -> list[Labelled]:
    targets = substitutions.swords_for_validation() if validation else swords("test")
    return substitutions.swords_examples(targets, SWORDS_SWAPS, random.Random(0))


def real_outputs(validation: bool) -> dict[str, list[Labelled]]:
    """All of them, and then those of each domain and system. Copies are left out."""
    part, files = ("validation", "round-*") if validation else ("test", "test-outputs.jsonl")
    rows = [
        (record, each)
        for path in sorted(rounds.FILES.glob(files))
        for record, each in rounds.read_round(path)
        if each.wrong and rounds.part_of(each.revision.source) == part
    ]
    groups = {"all": [each for _, each in rows]}
    for key in ("domain", "by"):
        for record, each in sorted(rows, key=lambda row: row[0][key]):
            groups.setdefault(record[key], []).append(each)
    return groups


def report(
    name: str, scores: dict[Labelled, float], groups: dict[str, list[Labelled]], least: float
) -> None:
    def area(examples: Sequence[Labelled]) -> str:
        return f"{auc([scores[e] for e in examples], [not any(e.wrong) for e in examples]):.3f}"

    verdicts = [(scores[each] >= least, not any(each.wrong)) for each in groups["all"]]
    shares = (
        fmean(passed == right for passed, right in verdicts),
        fmean(not passed for passed, right in verdicts if not right),
        fmean(passed for passed, right in verdicts if right),
    )
    print_row(name, *map(area, groups.values()), *(f"{share:.0%}" for share in shares))


def main(judges: list[str], validation: bool, peers: bool) -> None:
    groups = {"SWORDS": swords_swaps(validation), **real_outputs(validation)}
    examples = [*groups["SWORDS"], *groups["all"]]
    pairs = [e.revision.source for e in examples], [e.revision.text for e in examples]
    print_row("AUC", *groups, "Agrees", "Wrong ones caught", "Right ones passed")
    counts = (f"{sum(any(e.wrong) for e in own)} of {len(own)}" for own in groups.values())
    print_row("Wrong", *counts)
    for name in judges:
        values = Faithfulness(ModelStore(Hardware()).judge(name))(*pairs)
        report(
            name,
            dict(zip(examples, values, strict=True)),
            groups,
            least=AUDIT.experts["faithfulness"].at_least,
        )
    outputs = {name: own for name, own in groups.items() if name != "SWORDS"}
    for name, least in PEERS.items() if peers else ():
        own = (side[len(groups["SWORDS"]) :] for side in pairs)
        values = [score.total for score in grs_rl.load_reward(name)(*own)]
        report(f"{name} | -", dict(zip(outputs["all"], values, strict=True)), outputs, least)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("judges", nargs="*", default=["judge"])
    parser.add_argument("--validation", action="store_true")
    parser.add_argument("--peers", action="store_true", help=f"also {' and '.join(PEERS)}")
    main(**vars(parser.parse_args()))
