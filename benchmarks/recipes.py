"""What each kind of recipe costs on its default data: one step, and all that surrounds the steps.

python benchmarks/recipes.py [RECIPE ...]

The rest is loading, making examples, validating before and after, and saving. Every model and
corpus must have been used once, or its download is timed too.
"""

import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from statistics import median

from machine import measure, print_row

from grs_rl.storage.stored import read_log

STEPS = 3
RECIPES = ("ppo", "paraphraser", "supervised", "distill", "judge")
RECIPES += ("simplicity", "acceptability", "mlm", "ppo-decoder-only")
SMALLER = {"distill": ("--set=data.corpus_size=32", "--set=teachers.search_sentences=4")}
"""Its teachers rewrite every sentence before the first step."""


def main(recipes: Sequence[str], folder: Path) -> None:
    print_row("Recipe", "Seconds a step", "Seconds for the rest", "Ratio", "Peak GB")
    for name in recipes:
        options = ("--steps", STEPS, "--out", folder / name, *SMALLER.get(name, ()))
        run = measure((sys.executable, "-m", "grs_rl", "train", name, *options))
        steps = [line["seconds"] for line in read_log(folder / name / "metrics.jsonl")]
        step, rest = median(steps), run["wall"] - sum(steps)
        print_row(f"`{name}`", step, rest, rest / step, run["memory"])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1:] or RECIPES, Path(scratch))
