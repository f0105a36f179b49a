"""Copy a run's adapter into the package, in half precision, with its settings and its log.

python scripts/ship_adapter.py RUN_DIR NAME

A run that began from a shipped adapter ships only what it added, which is loaded on top of that.
"""

import shutil
import sys
from pathlib import Path

import torch

from grs_rl.config.recipes import saved_recipe
from grs_rl.models.checkpoints import SHIPPED, is_shipped, resolve
from grs_rl.storage.files import share_weights
from grs_rl.training.adapters import Adapter, trained_ranks
from grs_rl.training.run_folder import RunFolder


def ship(run: Path, name: str) -> None:
    trained, start, target = resolve(str(run)), saved_recipe(run).model, SHIPPED / name
    adapter, base = Adapter.read(run / "adapter"), trained.base
    below, stage = adapter.parted(trained_ranks(RunFolder(run).load()[0]))
    if is_shipped(start) and start != name and below.ranks:
        adapter, base = stage, start
    target.mkdir(exist_ok=True)
    adapter.write(target, base, torch.float16)
    trained.traits.save(target)
    share_weights(target)
    for file in ("config.yaml", "metrics.jsonl"):
        shutil.copyfile(run / file, target / file)


if __name__ == "__main__":
    ship(Path(sys.argv[1]), sys.argv[2])
