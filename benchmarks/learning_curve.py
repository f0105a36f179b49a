"""Train `grs-ppo` at three KL coefficients, and draw each run's reward, KL and validation SARI.

python benchmarks/learning_curve.py runs/kl docs/learning-curve.svg

Runs that are already in the folder are not trained again.
"""

import sys
from pathlib import Path

from machine import print_row
from matplotlib.figure import Figure

import grs_rl
from grs_rl.comparison.curves import Log, band, run_log

STEPS = {0.03: 30, 0.012: 40, 0.001: 30}
"""By KL coefficient."""
PANELS = {
    "reward": "reward of the samples",
    "kl": "KL from the start, nats a sentence",
    "validation/sari": "validation SARI",
}
COLUMNS = {"reward": "Reward", "sari": "SARI", "fkgl": "FKGL", "length": "Words"}
WINDOW = 5


def trained(folder: Path, coefficient: float) -> Log:
    run, steps = folder / f"kl-{coefficient}", STEPS[coefficient]
    if not (run / "metrics.jsonl").is_file() or max(run_log(run)["reward"]) < steps:
        overrides = {"ppo.kl_coefficient": coefficient, "steps": steps, "seed": 0}
        grs_rl.train("grs-ppo", run, overrides=overrides, resume=run.is_dir())
    return run_log(run)


def draw(logs: dict[float, Log], out: str) -> None:
    figure = Figure((10, 2.9), layout="constrained")
    for axes, (key, title) in zip(figure.subplots(1, len(PANELS)), PANELS.items(), strict=True):
        for coefficient, log in logs.items():
            mean = band([log[key]], 1 if key.startswith("validation") else WINDOW)
            axes.plot(mean.steps, mean.mean, ".-", label=f"β = {coefficient}")
        axes.set(title=title, xlabel="step")
        axes.spines[["top", "right"]].set_visible(False)
    figure.axes[1].legend(frameon=False)
    figure.savefig(out, metadata={"Date": None})


def main(folder: str, out: str) -> None:
    logs = {coefficient: trained(Path(folder), coefficient) for coefficient in STEPS}
    draw(logs, out)
    print_row("KL coefficient", "Step", "KL", *COLUMNS.values())
    for coefficient, log in logs.items():
        last, kl = max(log["validation/sari"]), list(log["kl"].values())[-WINDOW:]
        scores = (log[f"validation/{key}"][last] for key in COLUMNS)
        print_row(str(coefficient), last, sum(kl) / len(kl), *scores)


if __name__ == "__main__":
    main(*sys.argv[1:])
