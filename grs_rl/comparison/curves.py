"""What training runs logged, step by step."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from grs_rl.comparison.statistics import Floats
from grs_rl.config.recipes import saved_recipe
from grs_rl.storage.stored import read_json, read_log, to_json

Curve = Mapping[int, float]
"""By step."""
Log = Mapping[str, Curve]
"""By what was logged."""

VALIDATION_SCORES = tuple(
    f"validation/{name}" for name in ("sari", "reward", "accuracy", "auc", "log_likelihood")
)
"""Higher is better, and the first that a run has is the one by which it picks its best step."""


@dataclass(frozen=True)
class Band:
    """Each is [points]."""

    steps: Floats
    mean: Floats
    deviation: Floats


def run_log(run: Path) -> Log:
    """The starting model's scores, which the first line holds, become validation at step 0."""
    curves: dict[str, dict[int, float]] = {}
    for line in read_log(run / "metrics.jsonl"):
        for key, value in line.items():
            if key.startswith("start/") and value is not None:
                curves.setdefault(key.replace("start/", "validation/"), {})[0] = value
            elif key != "step" and value is not None:
                curves.setdefault(key, {})[line["step"]] = value
    return {key: dict(sorted(curve.items())) for key, curve in curves.items()}


def reward_of(run: Path) -> str:
    """The same for two runs whose rewards can be read on one axis."""
    settings = saved_recipe(run).model_dump(mode="json", include={"reward"})
    return to_json([settings, read_json(run / "run.json").get("reward")], sort_keys=True)


def band(curves: Sequence[Curve], window: int) -> Band:
    """The mean and spread over runs, at the steps that all have, in blocks of `window`."""
    steps = sorted(set(curves[0]).intersection(*curves[1:]))
    blocks = [steps[at : at + window] for at in range(0, len(steps), window)]
    values = np.array([[np.mean([run[s] for s in block]) for block in blocks] for run in curves])
    deviation = values.std(axis=0, ddof=min(1, len(curves) - 1))
    return Band(np.array([np.mean(block) for block in blocks]), values.mean(axis=0), deviation)
