"""Draw the shipped policy's training log.

python benchmarks/learning_curve.py docs/learning-curve.svg
"""

import sys

from matplotlib.figure import Figure

from grs_rl.comparison.curves import band, run_log
from grs_rl.models.checkpoints import SHIPPED

PANELS = {
    "attempts": "edits a sample",
    "attempt_worth": "reward that an edit adds",
    "validation/reward": "validation reward",
    "validation/sari": "validation SARI",
}
WINDOW = 10


def main(out: str) -> None:
    log, figure = run_log(SHIPPED / "policy"), Figure((10, 2.4), layout="constrained")
    for axes, (key, title) in zip(figure.subplots(1, len(PANELS)), PANELS.items(), strict=True):
        mean = band([log[key]], 1 if key.startswith("validation") else WINDOW)
        axes.plot(list(log[key]), list(log[key].values()), color="0.8", linewidth=0.8)
        axes.plot(mean.steps, mean.mean, ".-")
        axes.set(title=title, xlabel="step")
        axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(out)


if __name__ == "__main__":
    main(*sys.argv[1:])
