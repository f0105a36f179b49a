"""From a system's name to a loaded simplifier."""

from collections.abc import Sequence
from pathlib import Path

from grs_rl.config.loading import override, preset_names, read_tree, validate
from grs_rl.config.systems import AnySystem, IdentitySystem, ModelSystem, System
from grs_rl.systems.result import Simplifier, identity


def system_config(name: str | Path, overrides: Sequence[str] = ()) -> System:
    """A preset, a YAML file, or a run or model folder, which is then used as the policy is."""
    if name not in preset_names("system") and Path(name).expanduser().is_dir():
        tree = read_tree("system", "policy") | {"model": str(Path(name).expanduser().resolve())}
    else:
        tree = read_tree("system", name)
    return validate(AnySystem, override(tree, overrides))


def system_signature(config: System) -> str:
    """Changes with any setting or weight that can change the outputs."""
    from grs_rl.scoring.signature import signature

    unused = {"reward"} if isinstance(config, ModelSystem) and config.best_of == 1 else set()
    return signature(config, exclude=unused)


def build_system(config: System) -> Simplifier:
    """Imports are late, so that a system pays only for the libraries that it uses."""
    if isinstance(config, IdentitySystem):
        return identity
    if not isinstance(config, ModelSystem):
        from grs_rl.models.store import ModelStore
        from grs_rl.systems.searches import build_search

        return build_search(config, ModelStore(config))

    from grs_rl.generation.rewriter import Rewriter
    from grs_rl.models.runtime import Runtime
    from grs_rl.systems.policy import Policy

    reranker = None
    if config.best_of > 1:
        from grs_rl.models.store import ModelStore
        from grs_rl.scoring.assembly import build_reward

        reranker = build_reward(config.reward, ModelStore(config), lazy=True)
    rewriter = Rewriter.load(config, Runtime.choose(config))
    return Policy(rewriter, config.beams, config.safety_net, reranker, config.best_of)
