"""Where a trained row came from, and what its training cost."""

from pathlib import Path

from grs_rl.comparison.curves import run_log
from grs_rl.config.recipes import DistillRecipe, PpoRecipe, saved_recipe
from grs_rl.config.systems import ModelSystem, System
from grs_rl.errors import UsageError
from grs_rl.models.checkpoints import OWN_START, SHIPPED, is_shipped, resolve
from grs_rl.storage.memo import stored_values
from grs_rl.storage.stored import read_json


def training_seconds(system: System) -> float | None:
    """Of every step, and of finding the rewrites that it distilled."""
    if (folder := _trained_in(system)) is None:
        return None
    found = (value for path in folder.glob("rewrites/*") for value in stored_values(path).values())
    seconds: float = sum(run_log(folder).get("seconds", {}).values())
    finding: float = sum(value.get("seconds", 0) for value in found)
    return seconds + finding


def start_of(system: System) -> str | None:
    """The model that it learned its reward from, if that is still to be had."""
    if (folder := _trained_in(system)) is None:
        return None
    if (folder / OWN_START).is_dir():
        return str(folder / OWN_START)
    name = saved_recipe(folder).model
    if not (folder / "run.json").is_file():  # A shipped stage lies on top of its start.
        return name if resolve(folder.name).below else None
    try:
        is_same = resolve(name).digest == read_json(folder / "run.json").get("starting model")
    except UsageError:
        return None
    return name if is_same else None


def is_start(other: System | None, system: System | None) -> bool:
    """`other` is what `system` was before training, and is used in the same way."""
    if not (isinstance(other, ModelSystem) and isinstance(system, ModelSystem)):
        return False
    unused = {"model", "reward"} if not system.uses_reward else {"model"}
    if other.model_dump(exclude=unused) != system.model_dump(exclude=unused):
        return False
    start = start_of(system)
    return bool(start and resolve(start) == resolve(other.model))


def _trained_in(system: System) -> Path | None:
    """The folder of a run or a shipped adapter that has learned a reward."""
    if not isinstance(system, ModelSystem):
        return None
    folder = SHIPPED / system.model if is_shipped(system.model) else Path(system.model).expanduser()
    if not all((folder / name).is_file() for name in ("config.yaml", "metrics.jsonl")):
        return None
    return folder if isinstance(saved_recipe(folder), PpoRecipe | DistillRecipe) else None
