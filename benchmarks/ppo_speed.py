"""PPO tokens a second, against TRL 0.11.4's seq2seq trainer in an environment of its own.

python -m venv peer && peer/bin/pip install trl==0.11.4 transformers==4.46.3 peft==0.13.2 rich
python benchmarks/ppo_speed.py peer/bin/python

Both take the steps of `train ppo`: the same LoRA on the same model, sentences, batch and number of
updates. They are rewarded for length, and `judged` is then timed on the texts that each sampled.
"""

import argparse
import sys
import tempfile
import time
from pathlib import Path

import torch
from machine import measure, prepare, print_row

from grs_rl.config.hardware import Hardware
from grs_rl.config.recipes import recipe_config
from grs_rl.config.rewards import reward_config
from grs_rl.models.runtime import Runtime
from grs_rl.scoring.assembly import build_reward
from grs_rl.scoring.store import ModelStore

WORKERS = Path(__file__).parent / "workers"
RECIPE = recipe_config("ppo", [], None)
SOURCES, SAMPLES = RECIPE.batch_size, RECIPE.ppo.samples_per_source


def reward_seconds(steps: list[dict]) -> float:
    store = ModelStore(Hardware())
    reward = build_reward(reward_config("judged"), store, lazy=True)
    reward(["This warms up every model."], ["This warms every model up."])
    started = time.perf_counter()
    for step in steps:
        reward(step["sources"], step["texts"])
    return time.perf_counter() - started


def main(peer: str, steps: int, random_size: str | None, model: Path) -> None:
    sentences = prepare(RECIPE.model, model, SOURCES * (steps + 1), random_size)
    job = {"model": str(model), "samples": SAMPLES, "updates": RECIPE.ppo.minibatches}
    job |= {"micro_batch_size": RECIPE.micro_batch_size, "learning_rate": 1e-5}
    job["rank"] = RECIPE.lora.rank
    job["batches"] = [sentences[at : at + SOURCES] for at in range(0, len(sentences), SOURCES)]
    trainers = [("TRL 0.11.4", peer, "trl_ppo.py", "fp32")]
    has_half = Runtime.choose(Hardware()).dtype != torch.float32
    trainers += [
        ("Ours", sys.executable, "our_ppo.py", p) for p in ("fp32", "auto")[: 1 + has_half]
    ]

    print_row(
        *("Trainer", "Tokens an episode", "Sample s", "Learn s", "`judged` s", "Tokens/s", "Ratio"),
        *("With `judged`", "Ratio", "Peak GB"),
    )
    baseline = None
    for name, python, worker, precision in trainers:
        found = measure([python, WORKERS / worker], job | {"precision": precision})
        timed = found["steps"][1:]  # The first warms up.
        sample, learn, written = (sum(s[k] for s in timed) for k in ("sample", "learn", "tokens"))
        reward = float("nan") if random_size else reward_seconds(timed)
        speeds = [written / (sample + learn + extra) for extra in (0, reward)]
        baseline = baseline or speeds
        runtime = Runtime.choose(Hardware(precision=precision))
        print_row(
            f"{name}, {str(runtime.dtype).removeprefix('torch.')}",
            written / (steps * SOURCES * SAMPLES),
            *(seconds / steps for seconds in (sample, learn, reward)),
            *(speeds[0], speeds[0] / baseline[0], speeds[1], speeds[1] / baseline[1]),
            found["memory"],
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("peer", help="the Python of TRL's environment")
    parser.add_argument("--steps", type=int, default=5)
    parser.add_argument("--random-size", choices=("tiny", "base", "large"), help="runs offline")
    with tempfile.TemporaryDirectory() as scratch:
        main(**vars(parser.parse_args()), model=Path(scratch))
