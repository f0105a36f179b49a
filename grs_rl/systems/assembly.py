"""From a system's name to a loaded simplifier."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from grs_rl.config.loading import override, preset_names, read_tree, validate
from grs_rl.config.recipes import PpoRecipe, saved_recipe
from grs_rl.config.systems import AnySystem, IdentitySystem, ModelSystem, Steered, System
from grs_rl.stored import read_json
from grs_rl.systems.result import Simplifier, identity

STEERING = "steering.json"


def system_config(name: str | Path, overrides: Sequence[str] = ()) -> System:
    """A preset, a YAML file, or a run or model folder, which then gets the safety net."""
    if name not in preset_names("system") and Path(name).expanduser().is_dir():
        folder = Path(name).expanduser().resolve()
        own = {"model": str(folder), "safety_net": True} | trained_steering(folder)
        tree = read_tree("system", "paraphraser") | own
    else:
        tree = read_tree("system", name)
    return validate(AnySystem, override(tree, overrides))


def trained_steering(folder: Path) -> dict[str, Any]:
    """A PPO run is steered in use as it was in training, and so is its export."""
    if (folder / STEERING).is_file():
        return validate(Steered, read_json(folder / STEERING)).model_dump()
    is_run = (folder / "run.json").is_file() and (folder / "config.yaml").is_file()
    recipe = saved_recipe(folder) if is_run else None
    if not isinstance(recipe, PpoRecipe):
        return {}
    return recipe.ppo.model_dump(include=set(Steered.model_fields))


def system_signature(config: System) -> str:
    from grs_rl.scoring.signature import signature

    return signature(config, exclude=_unused(config))


def system_key(config: System) -> str:
    """Under which its outputs may be stored."""
    from grs_rl.scoring.signature import cache_key

    return cache_key(config, exclude=_unused(config))


def _unused(config: System) -> set[str]:
    if not isinstance(config, ModelSystem):
        return set()
    used = {"reward": config.uses_reward, "judge": config.uses_judge}
    return {key for key, is_used in used.items() if not is_used}


def build_system(config: System) -> Simplifier:
    """Imports are late, so that a system pays only for the libraries that it uses."""
    if isinstance(config, IdentitySystem):
        return identity
    if not isinstance(config, ModelSystem):
        from grs_rl.models.store import ModelStore
        from grs_rl.systems.search_assembly import build_search

        return build_search(config, ModelStore(config))

    from grs_rl.systems.policy_assembly import build_policy

    return build_policy(config)
