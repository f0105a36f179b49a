"""A run resumes from the weights that it began with, even if a release has replaced them."""

import logging
import shutil
from pathlib import Path
from typing import TypeVar

from grs_rl.config.recipes import Recipe
from grs_rl.models.checkpoints import OWN_START, is_shipped, resolve
from grs_rl.training.adapters import Adapter, trained_ranks
from grs_rl.training.run_folder import RunFolder

logger = logging.getLogger(__name__)
R = TypeVar("R", bound=Recipe)


def with_its_start(recipe: R, run: RunFolder) -> R:
    start = run.path / OWN_START
    if not start.is_dir():
        began = run.facts.get("starting model")
        replaced = began and is_shipped(recipe.model) and resolve(recipe.model).digest != began
        if not (replaced and run.checkpoint.is_file()):
            return recipe
        run.publish(OWN_START, lambda folder: _recover(run, recipe.model, folder))
    return recipe.model_copy(update={"model": str(start.resolve())})


def _recover(run: RunFolder, name: str, folder: Path) -> None:
    """A run's adapter is its start with the new ranks joined on, so those are cut off again."""
    trained = resolve(str(run.path.resolve()))
    if trained.adapter:
        joined = Adapter.read(trained.adapter)
        start, _ = joined.parted(trained_ranks(run.load()[0]))
        # With `same_adapter`, the checkpoint replaces every weight, and only their shapes matter.
        (start if start.ranks else joined).write(folder, trained.base)
        trained.traits.save(folder)
    else:
        logger.warning("the shipped '%s' has changed, so any KL is now from the run's model", name)
        shutil.copytree(trained.folder, folder, dirs_exist_ok=True)
