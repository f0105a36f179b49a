"""Build a one-pass system from its config."""

from grs_rl.config.systems import Level, ModelSystem
from grs_rl.errors import UsageError
from grs_rl.generation.chat import ChatRewriter
from grs_rl.generation.rewriter import Rewriter
from grs_rl.generation.steering import Steering
from grs_rl.models.checkpoints import resolve
from grs_rl.models.runtime import Runtime
from grs_rl.systems.policy import Policy, Writer
from grs_rl.systems.safety import NO_FALSEHOOD, NO_LOSS, SafetyNet
from rewards import Reward

_COPY_BONUS: dict[Level, float] = {"light": 2.0, "medium": 0.0, "strong": -1.5}


def build_policy(config: ModelSystem) -> Policy:
    rules = NO_FALSEHOOD if config.level == "strong" else NO_FALSEHOOD + NO_LOSS
    return Policy(
        _writer(config),
        SafetyNet(rules if config.safety_net else (), config.keep_words),
        config.beams,
        _reward(config) if config.uses_reward else None,
        config.best_of,
        config.alternatives,
    )


def _writer(config: ModelSystem) -> Writer:
    runtime = Runtime.choose(config)
    if not resolve(config.model).is_decoder_only:
        return Rewriter.load(
            config,
            runtime,
            Steering(config.copy_bonus + _COPY_BONUS[config.level], config.keep_words),
        )
    if config.level != "medium" or config.copy_bonus:
        raise UsageError(f"{config.model} is decoder-only, so it has no level or copy_bonus")
    return ChatRewriter(config, runtime)


def _reward(config: ModelSystem) -> Reward:
    from grs_rl.models.store import ModelStore
    from grs_rl.scoring.assembly import build_reward

    return build_reward(config.reward, ModelStore(config), lazy=True)
