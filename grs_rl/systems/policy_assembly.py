"""Build a one-pass system from its config. Imports are late, since the engine needs no torch."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from typing import TYPE_CHECKING

from grs_rl.config.systems import Level, ModelSystem
from grs_rl.engine.judge import engine_judge
from grs_rl.engine.writer import engine_writer
from grs_rl.errors import UsageError
from grs_rl.models.checkpoints import resolve
from grs_rl.systems.policy import Policy, Writer
from grs_rl.systems.safety import SafetyNet, net_guards
from rewards import Reward
from rewards.cache import Cached
from rewards.judge import Judge

if TYPE_CHECKING:
    from grs_rl.scoring.store import ModelStore

Store = Callable[[], "ModelStore"]


def build_policy(config: ModelSystem) -> Policy:
    store = cache(partial(_store, config))
    if config.level != "medium" and not has_levels(config):
        raise UsageError("a level is a threshold of the safety net, so it needs safety_net=true")
    writer = None if config.uses_reward else engine_writer(config, config)
    policy = Policy(
        writer or _torch_writer(config, store),
        SafetyNet(
            keep=config.keep_words, judge=_judge(config, store) if config.uses_judge else None
        ),
        config.beams,
        _reward(config, store) if config.uses_reward else None,
        config.best_of,
        config.alternatives,
        retries=config.retries if config.safety_net else 0,
    )
    return at_level(policy, config, config.level)


def has_levels(config: ModelSystem) -> bool:
    return config.safety_net or bool(resolve(config.model).traits.marks)


def at_level(policy: Policy, config: ModelSystem, level: Level) -> Policy:
    """The same weights, with the guards and the threshold of a level."""
    net, max_risk = policy.net, config.model_copy(update={"level": level}).max_risk
    if config.safety_net:
        net = replace(net, guards=net_guards(may_lose=level == "strong"), max_risk=max_risk)
    return replace(policy, net=net, mark=resolve(config.model).traits.marks.get(level, ""))


def _judge(config: ModelSystem, store: Store) -> Judge:
    """A reward shares the store's judge. Without one, the net need not wait for torch."""
    own = None if config.uses_reward else engine_judge(resolve(config.judge.model), config)
    return Cached(own) if own else store().judge(config.judge.model)


def _torch_writer(config: ModelSystem, store: Store) -> Writer:
    from grs_rl.generation.rewriter import Rewriter

    return Rewriter.load(config, store().runtime)


def _reward(config: ModelSystem, store: Store) -> Reward:
    from grs_rl.scoring.assembly import build_reward

    return build_reward(config.reward, store(), lazy=True)


def _store(config: ModelSystem) -> "ModelStore":
    from grs_rl.scoring.store import ModelStore

    return ModelStore(config)
