"""What more model-written examples add to `plain`, what PPO adds to them, and T5 against BART.

python benchmarks/examples.py runs/examples

Each run makes three passes over its examples. A rerun goes on where the last one stopped.
"""

import shutil
import sys
from pathlib import Path

from safetensors.torch import load_file, save_file
from scores import compared, print_table

import grs_rl
from grs_rl.config.recipes import recipe_config
from grs_rl.models.checkpoints import SHIPPED

T5 = {"model": "google-t5/t5-base", "prefix": "paraphrase: "}
RUNS = {  # A tenth of the examples, or 200, are held out.
    "t5-1000": ("1,000, on T5-base", {"data.corpus_size": 1111, "optimizer.decay_steps": 100} | T5),
    "1000": ("1,000", {"data.corpus_size": 1111, "optimizer.decay_steps": 100}),
    "4000": ("4,000", {"data.corpus_size": 4200, "optimizer.decay_steps": 400}),
}
JUDGED = ("--set=safety_net=false", "--reward=judged", "--test-set=asset-valid", "--limit=200")


def before_ppo(folder: Path) -> Path:
    """The shipped adapter is two joined along the rank, and the supervised one comes first."""
    rank = recipe_config("supervised", [], None).lora.rank
    shutil.copytree(SHIPPED / "plain", folder, dirs_exist_ok=True)
    weights = load_file(SHIPPED / "plain" / "adapter_model.safetensors")
    for key in (key for key in weights if "lora_A" in key):
        weights[key][rank:] = 0
    save_file(weights, folder / "adapter_model.safetensors")
    return folder


def main(folder: Path) -> None:
    for name, (_, settings) in RUNS.items():
        run = folder / name
        grs_rl.train("supervised", run, overrides=settings, resume=run.is_dir())
    systems = [*(folder / name for name in RUNS), before_ppo(folder / "all"), "plain"]
    names = {name: called for name, (called, _) in RUNS.items()}
    names |= {"all": "All", "plain": "All, then PPO: `plain`"}
    keys = ("sari", "reward", "reward/faithfulness", "copy_rate", "seconds")
    print_table(compared(*systems, *JUDGED), keys, names)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
