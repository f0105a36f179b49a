"""Build a one-pass system from its config. Imports are late, since the engine needs no torch."""

from collections.abc import Callable
from functools import cache, partial
from typing import TYPE_CHECKING

from grs_rl.config.systems import ModelSystem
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
    marks, store = resolve(config.model).traits.marks, cache(partial(_store, config))
    if config.level != "medium" and not (config.safety_net or marks):
        raise UsageError("a level is a threshold of the safety net, so it needs safety_net=true")
    writer = None if config.uses_reward else engine_writer(config, config)
    return Policy(
        writer or _torch_writer(config, store),
        _net(config, store),
        config.beams,
        _reward(config, store) if config.uses_reward else None,
        config.best_of,
        config.alternatives,
        marks.get(config.level, ""),
        config.retries,
    )


def _net(config: ModelSystem, store: Store) -> SafetyNet:
    if not config.safety_net:
        return SafetyNet(keep=config.keep_words)
    return SafetyNet(
        net_guards(may_lose=config.level == "strong"),
        config.keep_words,
        _judge(config, store) if config.uses_judge else None,
        config.max_risk,
    )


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
