"""Copy a run's adapter into the package, in half precision, with its settings and its log.

python scripts/ship_adapter.py RUN_DIR NAME
"""

import shutil
import sys
from pathlib import Path

from safetensors.torch import load_file, save_file

from grs_rl.models.checkpoints import SHIPPED
from grs_rl.storage.files import share_weights


def ship(run: Path, name: str) -> None:
    source, target = run / "adapter", SHIPPED / name
    target.mkdir(exist_ok=True)
    weights = load_file(source / "adapter_model.safetensors")
    halved = {key: value.half() for key, value in weights.items()}
    save_file(halved, target / "adapter_model.safetensors")
    share_weights(target)
    for file in (*source.glob("*.json"), run / "config.yaml", run / "metrics.jsonl"):
        shutil.copyfile(file, target / file.name)


if __name__ == "__main__":
    ship(Path(sys.argv[1]), sys.argv[2])
