"""How well judges tell right rewrites from wrong ones, as the area under the ROC curve.

python benchmarks/judge.py [JUDGE ...] [--validation]

Without `--validation` it reads the test sets, which is for weights that ship.
"""

import argparse
import random

from machine import print_row

from grs_rl.config.hardware import Hardware
from grs_rl.data.substitutes import swords
from grs_rl.datasets import rounds, substitutions
from grs_rl.datasets.labelled import Labelled
from grs_rl.datasets.shipped import shipped_rows
from grs_rl.evaluation.auc import auc
from grs_rl.scoring.store import ModelStore
from rewards.judge import Faithfulness, soundness

SWORDS_SWAPS = 1200


def groups(validation: bool) -> dict[str, list[Labelled]]:
    targets = substitutions.swords_for_validation() if validation else swords("test")
    found = {"SWORDS": substitutions.swords_examples(targets, SWORDS_SWAPS, random.Random(0))}
    if validation:
        mends = (mend for name in rounds.shipped_rounds() for mend in rounds.shipped_mends(name))
        return found | {"Outputs": [m.labelled for m in mends if rounds.is_held_out(m.source)]}
    for row, mend in zip(
        shipped_rows("test-mends"), rounds.shipped_mends("test-mends"), strict=True
    ):
        for name in ("Outputs", f"By `{row['by']}`"):
            found.setdefault(name, []).append(mend.labelled)
    return found


def main(judges: list[str], validation: bool) -> None:
    sets = groups(validation)
    right = {name: [not any(each.wrong) for each in own] for name, own in sets.items()}
    print_row("", *sets)
    print_row("Wrong", *(f"{own.count(False)} of {len(own)}" for own in right.values()))
    for judge in judges:
        sound = Faithfulness(ModelStore(Hardware()).judge(judge), soundness)
        areas = (
            auc(
                sound([e.revision.source for e in own], [e.revision.text for e in own]), right[name]
            )
            for name, own in sets.items()
        )
        print_row(f"AUC of `{judge}`", *(f"{area:.3f}" for area in areas))


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("judges", nargs="*", default=["judge"])
    parser.add_argument("--validation", action="store_true")
    main(**vars(parser.parse_args()))
