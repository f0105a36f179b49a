"""Build a one-pass system from its config."""

from grs_rl.config.systems import Level, ModelSystem
from grs_rl.errors import UsageError
from grs_rl.generation.chat import ChatRewriter
from grs_rl.generation.first_release_steering import Steering
from grs_rl.generation.rewriter import Rewriter
from grs_rl.models.checkpoints import resolve
from grs_rl.models.runtime import Runtime
from grs_rl.systems.first_release_brackets import drop_brackets
from grs_rl.systems.policy import Policy, Writer
from grs_rl.systems.safety import SafetyNet, safety_rules
from rewards import Reward

_COPY_BONUS: dict[Level, float] = {"light": 2.0, "medium": 0.0, "strong": -1.5}


def build_policy(config: ModelSystem) -> Policy:
    steering = _steering(config)
    rules = safety_rules(steering.known_swaps, may_lose=config.level == "strong")
    return Policy(
        _writer(config, steering),
        SafetyNet(rules if config.safety_net else (), config.keep_words),
        config.beams,
        _reward(config) if config.uses_reward else None,
        config.best_of,
        config.alternatives,
        drop_brackets if config.drop_brackets and config.level != "light" else str,
    )


def _steering(config: ModelSystem) -> Steering:
    """At `strong`, a model may write any word."""
    known_swaps = config.known_swaps and config.level != "strong"
    return Steering(config.copy_bonus + _COPY_BONUS[config.level], known_swaps, config.keep_words)


def _writer(config: ModelSystem, steering: Steering) -> Writer:
    runtime = Runtime.choose(config)
    if not resolve(config.model).is_decoder_only:
        return Rewriter.load(config, runtime, steering)
    if config.level != "medium" or config.copy_bonus or config.known_swaps:
        raise UsageError(
            f"{config.model} is decoder-only, so it has no level, copy_bonus or known_swaps"
        )
    return ChatRewriter(config, runtime)


def _reward(config: ModelSystem) -> Reward:
    from grs_rl.models.store import ModelStore
    from grs_rl.scoring.assembly import build_reward

    return build_reward(config.reward, ModelStore(config), lazy=True)
