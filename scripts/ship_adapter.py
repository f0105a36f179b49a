"""Copy a run's adapter into the package, in half precision, with its settings and its log.

python scripts/ship_adapter.py RUN_DIR NAME

A run may have begun from another run. If the first of them began from a shipped adapter, only what
they added is shipped, and it is loaded on top of that. If it began from NAME itself, the result
replaces that. The log holds every stage in turn.

Each shipped adapter stays in git history, so replace one only when the new one measures better, and
then train again those that are loaded on top of it. Never replace `simplicity` or `acceptability`,
because the `grs` reward's scores are compared across releases.
"""

import sys
from pathlib import Path

import torch
import yaml

from grs_rl.config.recipes import saved_recipe
from grs_rl.models.checkpoints import SHIPPED, is_shipped, resolve
from grs_rl.storage.files import share_weights
from grs_rl.storage.stored import read_json, read_log, to_json
from grs_rl.training.adapters import Adapter


def stages(run: Path) -> list[Path]:
    start = Path(saved_recipe(run).model)
    return [*stages(start), run] if (start / "run.json").is_file() else [run]


def brief(line: dict[str, float]) -> dict[str, float]:
    """Each expert keeps only its mean, and each number four digits, or the log would be huge."""
    return {
        key: float(f"{x:.4g}") if isinstance(x, float) else x
        for key, x in line.items()
        if not key.startswith(("scored/", "factor/", "vetoed/"))
    }


def ship(run: Path, name: str) -> None:
    trained, runs, target = resolve(str(run)), stages(run), SHIPPED / name
    adapter, base, start = Adapter.read(run / "adapter"), trained.base, saved_recipe(runs[0]).model
    began = read_json(runs[0] / "run.json")["starting model"]
    if is_shipped(start) and resolve(start).digest != began:
        sys.exit(f"The shipped '{start}' has been replaced since {runs[0]} began from it.")
    if is_shipped(start) and start != name:
        below = [Adapter.read(folder).ranks for folder in resolve(start).adapters]
        added = {k: rank - sum(own.get(k, 0) for own in below) for k, rank in adapter.ranks.items()}
        adapter, base = adapter.parted(added)[1], start
    target.mkdir(exist_ok=True)
    adapter.write(target, base, torch.float16)
    (target / "traits.json").unlink(missing_ok=True)
    trained.traits.save(target)
    share_weights(target)
    logged = [target, *runs] if start == name else runs
    log = [line for each in logged for line in read_log(each / "metrics.jsonl")]
    lines = (to_json(brief(line) | {"step": n}) + "\n" for n, line in enumerate(log, start=1))
    (target / "metrics.jsonl").write_text("".join(lines), encoding="utf-8")
    first = saved_recipe(logged[0]).model_dump(mode="json", exclude_none=True)
    (target / "config.yaml").write_text(yaml.safe_dump(first, sort_keys=False), encoding="utf-8")


if __name__ == "__main__":
    ship(Path(sys.argv[1]), sys.argv[2])
