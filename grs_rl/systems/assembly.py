"""From a system's name to a loaded simplifier."""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from grs_rl.config.hardware import Hardware
from grs_rl.config.loading import override, preset_names, read_tree, validate
from grs_rl.config.migration import warn_if_steered
from grs_rl.config.systems import AnySystem, IdentitySystem, ModelSystem, NetJudge, System
from grs_rl.data.glossary import Glossary, glossary_path, is_bundled, read_glossary
from grs_rl.storage.files import digest_of
from grs_rl.systems.result import Simplifier, identity
from rewards.judge import Judge

if TYPE_CHECKING:
    from grs_rl.systems.glossary import HouseStyle

_RISK = 0.3
"""The most that a bundled phrase may have in a system with no judge of its own."""


def system_config(name: str | Path, overrides: Sequence[str] = ()) -> System:
    """A preset, a YAML file, or a run or model folder, which then gets the safety net."""
    if name not in preset_names("system") and Path(name).expanduser().is_dir():
        own = {"model": str(Path(name).expanduser().resolve()), "safety_net": True}
        tree = read_tree("system", "paraphraser") | own
        warn_if_steered(Path(name).expanduser())
    else:
        tree = read_tree("system", name)
    return validate(AnySystem, override(tree, overrides))


def system_signature(config: System) -> str:
    from grs_rl.scoring.signature import signature

    return _with_glossary(signature(config, exclude=_unused(config)), config)


def system_key(config: System) -> str:
    """Under which its outputs may be stored."""
    from grs_rl.scoring.signature import cache_key

    return _with_glossary(cache_key(config, exclude=_unused(config)), config)


def _unused(config: System) -> set[str]:
    """A glossary counts by its contents, not by its name."""
    if not isinstance(config, ModelSystem):
        return {"glossary"}
    used = {"reward": config.uses_reward, "judge": config.uses_judge, "glossary": False}
    return {key for key, is_used in used.items() if not is_used}


def _with_glossary(key: str, config: System) -> str:
    from grs_rl.scoring.signature import signature

    if not config.glossary:
        return key
    parts = [key, digest_of(glossary_path(config.glossary))]
    if is_bundled(config.glossary):
        parts.append(signature(_judge_of(config)))
    return hashlib.sha256("".join(parts).encode()).hexdigest()[: len(key)]


def build_system(config: System) -> Simplifier:
    if not config.glossary:
        return _bare_system(config)
    glossary, bundled = read_glossary(config.glossary), is_bundled(config.glossary)
    keeping = config.model_copy(update={"keep_words": (*config.keep_words, *glossary.keep)})
    return under_glossary(_bare_system(keeping), config, glossary, bundled)


def under_glossary(
    system: Simplifier, config: System, glossary: Glossary, bundled: bool
) -> "HouseStyle":
    from grs_rl.systems.glossary import HouseStyle
    from grs_rl.systems.glossary_terms import Terms

    keep = (*config.keep_words, *glossary.keep)
    terms = Terms(glossary.replacements, keep, spare_names=bundled)
    if not bundled:
        return HouseStyle(system, terms)
    max_risk = config.max_risk if isinstance(config, ModelSystem) and config.uses_judge else _RISK
    return HouseStyle(system, terms, _loaded_judge(config, system), max_risk)


def _judge_of(config: System) -> NetJudge:
    return config.judge if isinstance(config, ModelSystem) else NetJudge()


def _loaded_judge(config: System, system: Simplifier) -> Judge:
    """The net's, where there is one, so that it is not loaded twice."""
    from grs_rl.systems.policy import Policy

    if isinstance(system, Policy) and system.net.judge is not None:
        return system.net.judge
    from grs_rl.scoring.store import ModelStore

    hardware = config if isinstance(config, Hardware) else Hardware()
    return ModelStore(hardware).judge(_judge_of(config).model)


def _bare_system(config: System) -> Simplifier:
    """Imports are late, so that a system pays only for the libraries that it uses."""
    if isinstance(config, IdentitySystem):
        return identity
    if not isinstance(config, ModelSystem):
        from grs_rl.scoring.store import ModelStore
        from grs_rl.systems.search_assembly import build_search

        return build_search(config, ModelStore(config))

    from grs_rl.systems.policy_assembly import build_policy

    return build_policy(config)
