"""Build a one-pass system from its config. Imports are late, since the engine needs no torch."""

from collections.abc import Callable
from functools import cache, partial
from typing import TYPE_CHECKING

from grs_rl.config.systems import Level, ModelSystem
from grs_rl.engine.judge import engine_judge
from grs_rl.engine.writer import engine_writer
from grs_rl.errors import UsageError
from grs_rl.generation.first_release_steering import Steering
from grs_rl.models.checkpoints import resolve
from grs_rl.systems.first_release_brackets import drop_brackets
from grs_rl.systems.policy import Policy, Writer
from grs_rl.systems.safety import SafetyNet, net_guards
from rewards import Reward
from rewards.cache import Cached
from rewards.judge import Judge

if TYPE_CHECKING:
    from grs_rl.scoring.store import ModelStore

Store = Callable[[], "ModelStore"]

_COPY_BONUS: dict[Level, float] = {"light": 2.0, "medium": 0.0, "strong": -1.5}


def build_policy(config: ModelSystem) -> Policy:
    traits, store = resolve(config.model).traits, cache(partial(_store, config))
    steering = _steering(config, has_levels=bool(traits.marks or traits.supervision))
    return Policy(
        _engine_writer(config, steering) or _torch_writer(config, steering, store),
        _net(config, steering, store),
        config.beams,
        _reward(config, store) if config.uses_reward else None,
        config.best_of,
        config.alternatives,
        drop_brackets if config.drop_brackets and config.level != "light" else str,
        traits.marks.get(config.level, ""),
    )


def _net(config: ModelSystem, steering: Steering, store: Store) -> SafetyNet:
    if not config.safety_net:
        return SafetyNet(keep=config.keep_words)
    return SafetyNet(
        net_guards(may_lose=config.level == "strong", known_swaps=steering.known_swaps),
        config.keep_words,
        _judge(config, store) if config.uses_judge else None,
        config.max_risk,
    )


def _steering(config: ModelSystem, has_levels: bool) -> Steering:
    """Only an unsupervised model with no levels is nudged to one. At `strong`, any word will do."""
    nudge = 0.0 if has_levels else _COPY_BONUS[config.level]
    known_swaps = config.known_swaps and config.level != "strong"
    return Steering(config.copy_bonus + nudge, known_swaps, config.keep_words)


def _engine_writer(config: ModelSystem, steering: Steering) -> Writer | None:
    needs_torch = config.uses_reward or steering.copy_bonus or steering.keep
    return None if needs_torch else engine_writer(config, config)


def _judge(config: ModelSystem, store: Store) -> Judge:
    """A reward shares the store's judge. Without one, the net need not wait for torch."""
    own = None if config.uses_reward else engine_judge(resolve(config.judge.model), config)
    return Cached(own) if own else store().judge(config.judge.model)


def _torch_writer(config: ModelSystem, steering: Steering, store: Store) -> Writer:
    from grs_rl.generation.chat import ChatRewriter
    from grs_rl.generation.rewriter import Rewriter

    if not resolve(config.model).is_decoder_only:
        return Rewriter.load(config, store().runtime, steering)
    if config.level != "medium" or config.copy_bonus or config.known_swaps or config.prefix:
        raise UsageError(
            f"{config.model} is decoder-only, so it has no level, copy_bonus, known_swaps or prefix"
        )
    return ChatRewriter(config, store().runtime)


def _reward(config: ModelSystem, store: Store) -> Reward:
    from grs_rl.scoring.assembly import build_reward

    return build_reward(config.reward, store(), lazy=True)


def _store(config: ModelSystem) -> "ModelStore":
    from grs_rl.scoring.store import ModelStore

    return ModelStore(config)
