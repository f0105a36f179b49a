"""What a PPO step logs, and what it warns about."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from types import MappingProxyType
from typing import Any

from grs_rl.training.ppo.actor import Episode
from rewards import Score, Shape
from rewards.alignment import align
from rewards.readability import changed
from rewards.text import sentences, words

logger = logging.getLogger(__name__)

_HIGH_CLIP_FRACTION = 0.3
_HIGH_RATIO = 10.0
_FEW_DISTINCT = 0.5
_MOSTLY = 0.9
_QUIET_STEPS = 50
_LAST_STEPS = 5

Shapes = Mapping[str, Shape]


@dataclass(frozen=True)
class Outcome:
    """An episode without its tensors, light enough to send to the main rank."""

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

    def as_sample(self) -> dict[str, Any]:
        edits = [[self.source[e.start : e.end], e.new] for e in align(self.source, self.text).edits]
        scored = {"reward": self.score.total, "parts": dict(self.score.parts)}
        return {"source": self.source, "text": self.text, **scored, "edits": edits}


def summarise(
    outcomes: Sequence[Outcome], shapes: Shapes = MappingProxyType({})
) -> dict[str, float]:
    first_samples = {outcome.source: outcome.text for outcome in outcomes}
    return {
        "reward": fmean(outcome.score.total for outcome in outcomes),
        "zero_rate": fmean(outcome.score.total == 0 for outcome in outcomes),
        **_by_expert([outcome.score for outcome in outcomes], shapes),
        "kl": fmean(outcome.kl for outcome in outcomes),
        "entropy": sum(o.entropy for o in outcomes) / sum(o.tokens for o in outcomes),
        "copy_rate": fmean(not changed(o.source, o.text) for o in outcomes),
        "split_rate": fmean(len(sentences(o.text)) > len(sentences(o.source)) for o in outcomes),
        "unfinished_rate": fmean(not outcome.finished for outcome in outcomes),
        "length": fmean(len(words(outcome.text)) for outcome in outcomes),
        "diversity": len({outcome.text for outcome in outcomes}) / len(outcomes),
        "diversity_across_sources": len(set(first_samples.values())) / len(first_samples),
    }


def _by_expert(scores: Sequence[Score], shapes: Shapes) -> dict[str, float]:
    """A mean is over the samples that no earlier expert vetoed, and `scored` counts those."""
    metrics: dict[str, float] = {}
    for name in dict.fromkeys(name for score in scores for name in score.parts):
        values = [score.parts[name] for score in scores if name in score.parts]
        metrics |= {f"reward/{name}": fmean(values), f"scored/{name}": len(values)}
        if name in shapes:
            factors = list(map(shapes[name], values))
            metrics[f"factor/{name}"] = fmean(factors)
            metrics[f"vetoed/{name}"] = factors.count(0) / len(scores)
    return metrics


def review(log: Sequence[Mapping[str, Any]]) -> None:
    """Say what holds a run's reward down."""
    last = _means(log[-_LAST_STEPS:])
    if factors := [key.removeprefix("factor/") for key in last if key.startswith("factor/")]:
        lowest = sorted(factors, key=lambda name: last[f"factor/{name}"])[:2]
        described = (
            f"{name} (factor {last[f'factor/{name}']:.2f}, vetoes {last[f'vetoed/{name}']:.0%})"
            for name in lowest
        )
        logger.info("the reward is held down most by %s", " and ".join(described))


def _means(lines: Sequence[Mapping[str, Any]]) -> dict[str, float]:
    keys = dict.fromkeys(key for line in lines for key in line if line[key] is not None)
    return {key: fmean(line[key] for line in lines if line.get(key) is not None) for key in keys}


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
            "nearly every sample scores nothing: read samples.jsonl; the model may need a prefix": (
                metrics["zero_rate"] >= _MOSTLY
            ),
            "nearly every output copies its source: start from a model that paraphrases, "
            "such as model=paraphraser, or else raise ppo.temperature": (
                metrics["copy_rate"] > _MOSTLY
            ),
        }
        for message, present in troubles.items():
            if present and step - self._last_said.get(message, -_QUIET_STEPS) >= _QUIET_STEPS:
                self._last_said[message] = step
                logger.warning("step %d: %s", step, message)
