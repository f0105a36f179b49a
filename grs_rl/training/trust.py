"""Code that a run folder names runs unasked only for the user who began the run.

`run.json` records an origin: the named code, signed with a key of the user's own.
"""

import hmac
import os
import secrets
from contextlib import suppress
from pathlib import Path

import platformdirs

from grs_rl.config.loading import Section
from grs_rl.config.recipes import DistillRecipe, Recipe
from grs_rl.errors import UsageError
from grs_rl.scoring.signature import functions
from grs_rl.scoring.user_code import code_files
from grs_rl.systems.assembly import system_config


def origin(recipe: Recipe) -> str:
    named = _named_code(recipe)
    code = [path.read_bytes() for name in named for path in code_files(name).values()]
    return hmac.new(_key(), repr([named, code]).encode(), "sha256").hexdigest() if named else ""


def check_origin(run: Path, recipe: Recipe, recorded: str | None) -> None:
    named = ", ".join(_named_code(recipe))
    if named and recorded != origin(recipe):
        raise UsageError(
            f"{run} was not made by you with this code, and resuming it would run {named}; "
            "read that first, then add --trust-code"
        )


def _named_code(recipe: Recipe) -> list[str]:
    configs: list[Section] = [recipe]
    if isinstance(recipe, DistillRecipe):
        configs += map(system_config, recipe.teachers.searches)
    return [name for config in configs for name in functions(config)]


def _key() -> bytes:
    """It is not in the cache, which people copy. Where it cannot be kept, every resume asks."""
    path, fresh = platformdirs.user_data_path("grs-rl") / "origin.key", secrets.token_bytes(32)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with suppress(FileExistsError), open(path, "xb", opener=_private) as file:
            file.write(fresh)
        return path.read_bytes() or fresh
    return fresh


def _private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)
