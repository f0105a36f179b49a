"""PPO tokens a second on a decoder-only model, against TRL's present RLOO trainer.

python benchmarks/decoder_speed.py

Both have the same LoRA, sentences and samples. The reward costs nothing, and the rate is too low to
change the samples' length. TRL is given the whole step in one pass, which is fastest for it.
"""

import argparse
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

from machine import measure, print_row

from grs_rl.config.recipes import recipe_config
from grs_rl.models.checkpoints import resolve
from grs_rl.models.loading import load_tokenizer
from grs_rl.storage.stored import read_log

RECIPE = recipe_config("rloo", [], None)
EPISODES = RECIPE.batch_size * RECIPE.samples_per_source
SETTINGS = (
    f"micro_batch_size={EPISODES}",
    "optimizer.learning_rate=1e-6",
    "validation.every=null",
    "data.corpus=wikipedia",
)


def trained(recipe: str, steps: int, folder: Path) -> tuple[list[dict], float]:
    """The log without its first step, which warms up, and the peak memory."""
    reward = folder / "reward.yaml"
    reward.write_text("experts: {length: {kind: length}}")
    changes = (f"--set={each}" for each in (*SETTINGS, f"reward={reward}"))
    train = ("train", recipe, "--steps", steps + 1, "--out", folder / recipe, *changes)
    memory = measure([sys.executable, "-m", "grs_rl", *train])["memory"]
    return read_log(folder / recipe / "metrics.jsonl")[1:], memory


def main(steps: int, folder: Path) -> None:
    theirs, their_memory = trained("rloo", steps, folder)
    their_tokens = EPISODES * sum(line["completions/mean_length"] for line in theirs)
    ours, our_memory = trained("ppo-decoder-only", steps, folder)
    samples = read_log(folder / "ppo-decoder-only" / "samples.jsonl")
    tokenizer = load_tokenizer(resolve(RECIPE.model))
    our_tokens = sum(len(tokenizer.tokenize(s["text"])) + 1 for s in samples if s["step"] > 1)
    rows = [
        (f"TRL {version('trl')}, RLOO", their_tokens, sum(s["step_time"] for s in theirs)),
        ("Ours, PPO", our_tokens, sum(line["seconds"] for line in ours)),
    ]
    print_row("Trainer", "Tokens an episode", "Seconds a step", "Tokens/s", "Ratio", "Peak GB")
    baseline = their_tokens / rows[0][2]
    for (name, tokens, seconds), memory in zip(rows, (their_memory, our_memory), strict=True):
        speed = tokens / seconds
        print_row(
            name, tokens / (steps * EPISODES), seconds / steps, speed, speed / baseline, memory
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--steps", type=int, default=8)
    with tempfile.TemporaryDirectory() as scratch:
        main(**vars(parser.parse_args()), folder=Path(scratch))
