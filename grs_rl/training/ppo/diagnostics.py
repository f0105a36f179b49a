"""What a PPO step logs, and what it warns about."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from grs_rl.training.ppo.actor import Episode
from rewards import Score
from rewards.readability import changed
from rewards.text import sentences, words

logger = logging.getLogger(__name__)

_HIGH_CLIP_FRACTION = 0.3
_HIGH_RATIO = 10.0
_FEW_DISTINCT = 0.5
_MOSTLY = 0.9
_QUIET_STEPS = 50


@dataclass(frozen=True)
class Outcome:
    """An episode without its tensors, light enough to send to every rank."""

    source: str
    text: str
    score: Score
    finished: bool
    tokens: int
    kl: float
    entropy: float

    @classmethod
    def of(cls, episode: Episode, score: Score) -> "Outcome":
        kl = (episode.log_probs - episode.reference_log_probs).sum().item()
        size, entropy = len(episode.tokens), episode.entropy.sum().item()
        return cls(episode.source, episode.text, score, episode.finished, size, kl, entropy)


def summarise(outcomes: Sequence[Outcome]) -> dict[str, float]:
    names = dict.fromkeys(name for outcome in outcomes for name in outcome.score.parts)
    first_samples = {outcome.source: outcome.text for outcome in outcomes}
    return {
        "reward": fmean(outcome.score.total for outcome in outcomes),
        **{
            f"reward/{name}": fmean(o.score.parts[name] for o in outcomes if name in o.score.parts)
            for name in names
        },
        "kl": fmean(outcome.kl for outcome in outcomes),
        "entropy": sum(o.entropy for o in outcomes) / sum(o.tokens for o in outcomes),
        "copy_rate": fmean(not changed(o.source, o.text) for o in outcomes),
        "split_rate": fmean(len(sentences(o.text)) > len(sentences(o.source)) for o in outcomes),
        "unfinished_rate": fmean(not outcome.finished for outcome in outcomes),
        "length": fmean(len(words(outcome.text)) for outcome in outcomes),
        "diversity": len({outcome.text for outcome in outcomes}) / len(outcomes),
        "diversity_across_sources": len(set(first_samples.values())) / len(first_samples),
    }


class Warnings:
    """Says what is going wrong and what to change, without repeating itself at every step."""

    def __init__(self) -> None:
        self._last_said: dict[str, int] = {}

    def check(self, step: int, metrics: Mapping[str, float]) -> None:
        troubles = {
            "an update moved the policy far: lower optimizer.learning_rate or ppo.epochs": (
                metrics["clip_fraction"] > _HIGH_CLIP_FRACTION or metrics["ratio_max"] > _HIGH_RATIO
            ),
            "outputs have collapsed to the same text: raise ppo.kl_coefficient, check the reward": (
                metrics["diversity_across_sources"] <= _FEW_DISTINCT
            ),
            "nearly every output copies its source: raise ppo.temperature": (
                metrics["copy_rate"] > _MOSTLY
            ),
        }
        for message, present in troubles.items():
            if present and step - self._last_said.get(message, -_QUIET_STEPS) >= _QUIET_STEPS:
                self._last_said[message] = step
                logger.warning("step %d: %s", step, message)
