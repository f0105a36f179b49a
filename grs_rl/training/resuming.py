"""What may have changed when a run goes on, and what may not."""

import logging
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from grs_rl.config.migration import RUN_FORMAT
from grs_rl.config.recipes import Recipe
from grs_rl.data.builds import edition
from grs_rl.datasets.origins import own_files, reads_default_corpora
from grs_rl.errors import UsageError
from grs_rl.models.checkpoints import OWN_START, is_shipped
from grs_rl.scoring.signature import inputs, installation
from grs_rl.storage.files import digest_of

logger = logging.getLogger(__name__)

_MAY_CHANGE = {
    *("steps", "epochs", "min_steps", "checkpoint_every", "keep_every", "micro_batch_size"),
    *("checkpoint_minutes", "gradient_checkpointing"),
    *("device", "precision", "trackers", "logged_samples"),
}

Facts = Mapping[str, Any]
"""What `run.json` holds."""


def facts_of(recipe: Recipe, start: str, data: str) -> Facts:
    """`start` and `data` are digests of the starting model and of the examples."""
    return {
        "starting model": start,
        "training data": data,
        "own files": sorted(map(digest_of, own_files(dict(recipe)["data"]))),
        "corpora": edition(),
        "code": installation(),
        "reward": inputs(recipe, include={"reward"}),
    }


def check_settings(run: Path, recipe: Recipe, saved: Recipe) -> None:
    for key, value in recipe:
        if key not in _MAY_CHANGE and value != getattr(saved, key, None):
            raise UsageError(f"cannot resume {run} with a different '{key}'")


def check_reward(run: Path, recipe: Recipe, earlier: Facts) -> None:
    """A shipped model is ours to change, and the migration may have changed which are used."""
    now = inputs(recipe, include={"reward"})
    before = earlier.get("reward", now)
    for name in before.keys() & now.keys() if earlier["format"] < RUN_FORMAT else before | now:
        if before.get(name) != now.get(name) and not is_shipped(name):
            raise UsageError(f"cannot resume {run}: {name}, which its reward uses, has changed")


def check_facts(run: Path, recipe: Recipe, earlier: Facts, now: Facts) -> None:
    """What is the user's must be the same. What is ours only warns, so a run outlives a release."""
    changed = {key for key in now if earlier.get(key) != now[key]}
    if "starting model" in changed and not (run / OWN_START).is_dir():
        raise UsageError(f"cannot resume {run}: its starting model has changed")
    if "training data" in changed:
        if not _is_our_doing(run, recipe, earlier, changed):
            raise UsageError(f"cannot resume {run}: its training data has changed")
        new_corpora = "corpora" in changed and reads_default_corpora(dict(recipe)["data"])
        what = "the default corpora" if new_corpora else "the examples that we make of its data"
        logger.warning("%s have changed since %s began; it goes on with the new ones", what, run)
    if changed & {"code", "reward"}:
        logger.warning("grs-rl or a library has changed since %s was last trained", run)


def _is_our_doing(run: Path, recipe: Recipe, earlier: Facts, changed: set[str]) -> bool:
    data, began = dict(recipe)["data"], (run / "run.json").stat().st_mtime
    if "own files" in earlier:
        edited = "own files" in changed
    else:  # A run of format 1 may have no digest of them, so only their dates tell.
        edited = any(file.stat().st_mtime > began for file in own_files(data))
    ours = bool(changed & {"code", "reward"}) or (
        "corpora" in changed and reads_default_corpora(data)
    )
    return ours and not edited
