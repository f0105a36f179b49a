"""From a system's name to a loaded simplifier."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from grs_rl.config.loading import override, preset_names, read_tree, validate
from grs_rl.config.systems import AnySystem, IdentitySystem, ModelSystem, Steered, System
from grs_rl.systems.result import Simplifier, identity


def system_config(name: str | Path, overrides: Sequence[str] = ()) -> System:
    """A preset, a YAML file, or a run or model folder, which then gets the safety net."""
    if name not in preset_names("system") and Path(name).expanduser().is_dir():
        folder = Path(name).expanduser().resolve()
        own = {"model": str(folder), "safety_net": True} | _trained_steering(folder)
        tree = read_tree("system", "paraphraser") | own
    else:
        tree = read_tree("system", name)
    return validate(AnySystem, override(tree, overrides))


def _trained_steering(folder: Path) -> dict[str, Any]:
    """A PPO run is steered in use as it was in training."""
    is_run = (folder / "run.json").is_file() and (folder / "config.yaml").is_file()
    recipe = read_tree("recipe", folder / "config.yaml") if is_run else {}
    return {k: value for k, value in recipe.get("ppo", {}).items() if k in Steered.model_fields}


def system_signature(config: System) -> str:
    """Changes with any setting or weight that can change the outputs."""
    from grs_rl.scoring.signature import signature

    if not isinstance(config, ModelSystem):
        return signature(config)
    used = {"reward": config.uses_reward, "judge": config.uses_judge}
    return signature(config, exclude={key for key, is_used in used.items() if not is_used})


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
