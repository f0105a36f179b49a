"""Where a trained row came from, and what its training cost."""

from dataclasses import dataclass
from pathlib import Path

from grs_rl.comparison.curves import run_log
from grs_rl.config.recipes import DistillRecipe, PpoRecipe, saved_recipe
from grs_rl.config.systems import ModelSystem, System
from grs_rl.errors import UsageError
from grs_rl.models.checkpoints import OWN_START, SHIPPED, is_shipped, resolve
from grs_rl.storage.memo import stored_values
from grs_rl.storage.stored import read_json


@dataclass(frozen=True)
class Lineage:
    start: str | None
    """The model that it learned its reward from, if that is still to be had."""
    seconds: float
    """Of every step, and of finding the rewrites that it distilled."""


def lineage(system: System | None) -> Lineage | None:
    """Of a run or a shipped adapter that has learned a reward."""
    if not isinstance(system, ModelSystem):
        return None
    folder = SHIPPED / system.model if is_shipped(system.model) else Path(system.model).expanduser()
    if not all((folder / name).is_file() for name in ("config.yaml", "metrics.jsonl")):
        return None
    recipe = saved_recipe(folder)
    if not isinstance(recipe, PpoRecipe | DistillRecipe):
        return None
    found = (value for path in folder.glob("rewrites/*") for value in stored_values(path).values())
    seconds = sum(run_log(folder).get("seconds", {}).values())
    seconds += sum(value.get("seconds", 0) for value in found)
    return Lineage(_start(folder, recipe.model), seconds)


def is_start(other: System | None, system: System | None) -> bool:
    """`other` is what `system` was before training, and is used in the same way."""
    if not (isinstance(other, ModelSystem) and isinstance(system, ModelSystem)):
        return False
    unused = {"model", "reward"} if not system.uses_reward else {"model"}
    if other.model_dump(exclude=unused) != system.model_dump(exclude=unused):
        return False
    found = lineage(system)
    return bool(found and found.start and resolve(found.start) == resolve(other.model))


def _start(folder: Path, name: str) -> str | None:
    if (folder / OWN_START).is_dir():
        return str(folder / OWN_START)
    if not (folder / "run.json").is_file():  # A shipped stage lies on top of its start.
        return name if resolve(folder.name).below else None
    try:
        is_same = resolve(name).digest == read_json(folder / "run.json").get("starting model")
    except UsageError:
        return None
    return name if is_same else None
