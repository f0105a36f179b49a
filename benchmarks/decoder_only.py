"""Does a decoder-only policy's training reward rise in a few steps?

python benchmarks/decoder_only.py runs/decoder-only
"""

import sys
from pathlib import Path
from statistics import fmean

from machine import print_row

import grs_rl
from grs_rl.comparison.curves import run_log

SETTINGS = {"steps": 10, "reward": "grs", "max_tokens": 28, "kl_coefficient": 0}
SETTINGS |= {"optimizer.learning_rate": 1e-3}


def main(folder: Path) -> None:
    print_row("Recipe", "Steps 1 to 3", "Steps 8 to 10")
    for recipe in ("grpo", "rloo"):
        run = folder / recipe
        grs_rl.train(recipe, run, overrides=SETTINGS, resume=run.is_dir())
        rewards = list(run_log(run)["reward"].values())
        print_row(f"`{recipe}`", fmean(rewards[:3]), fmean(rewards[-3:]))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
