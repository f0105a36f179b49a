"""The measures that need a model: a reward with its parts, audits of meaning, and metrics."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from grs_rl.comparison.checks import check_functions
from grs_rl.comparison.metrics.named import Metric
from grs_rl.config.hardware import Hardware
from grs_rl.config.rewards import RewardConfig
from grs_rl.data.benchmarks import TestSet
from grs_rl.scoring.functions import FunctionReward
from grs_rl.scoring.signature import cache_key, signature
from grs_rl.storage.memo import Compute, remembered
from rewards import Expert, Score


class Scorer:
    """A reward that is loaded at most once, and only if its scores are not on disk."""

    def __init__(self, config: RewardConfig, folder: Path) -> None:
        check_functions(config)
        self._config, self.signature = config, signature(config)
        self._path = folder / f"scores-{cache_key(config)}.jsonl"

    @property
    def parts(self) -> list[str]:
        """A function's own are not known before it has run."""
        return ["*"] if self._config.function else list(self._config.experts)

    def __call__(self, sources: Sequence[str], texts: Sequence[str]) -> list[dict[str, float]]:
        pairs = list(zip(sources, texts, strict=True))
        return remembered(self._path, pairs, lambda: self._compute)

    @cached_property
    def _compute(self) -> Compute:
        from grs_rl.scoring.assembly import build_reward
        from grs_rl.scoring.store import ModelStore

        reward = build_reward(self._config, ModelStore(Hardware(precision="fp32")))
        return lambda pairs: _as_rows(reward([a for a, _ in pairs], [b for _, b in pairs]))


@dataclass(frozen=True)
class GivenReward:
    """A function in memory has no signature, so its scores are never kept."""

    function: Expert
    parts = ("*",)
    signature = "python"

    def __call__(self, sources: Sequence[str], texts: Sequence[str]) -> list[dict[str, float]]:
        return _as_rows(FunctionReward("the reward", self.function)(sources, texts))


def _as_rows(scores: Sequence[Score]) -> list[dict[str, float]]:
    return [
        {"reward": score.total, **{f"reward/{name}": v for name, v in score.parts.items()}}
        for score in scores
    ]


@dataclass(frozen=True)
class Scorers:
    reward: Scorer | GivenReward | None = None
    entailment: Scorer | None = None
    faithfulness: Scorer | None = None
    metrics: Sequence[Metric] = ()

    @property
    def signature(self) -> str:
        own = {name: getattr(self, name) for name in ("reward", "entailment", "faithfulness")}
        rewards = "".join(f"|{name}:{each.signature}" for name, each in own.items() if each)
        return rewards + "".join(metric.signature for metric in self.metrics)

    @property
    def columns(self) -> list[str]:
        parts = [f"reward/{name}" for name in self.reward.parts] if self.reward else []
        given = {"reward": self.reward, "entailed": self.entailment, "faithful": self.faithfulness}
        asked = [column for metric in self.metrics for column in metric.columns]
        return [name for name, scorer in given.items() if scorer] + parts + asked

    @property
    def tested(self) -> list[str]:
        return [metric.columns[0] for metric in self.metrics] + ["reward"] * bool(self.reward)

    def against_references(self, data: TestSet, texts: Sequence[str]) -> dict[str, list[float]]:
        return {key: own for metric in self.metrics for key, own in metric(data, texts).items()}

    def __call__(self, sources: Sequence[str], texts: Sequence[str]) -> dict[str, list[float]]:
        """A column of values, one for each sentence, for each measure."""
        columns: dict[str, list[float]] = {}
        for scores in self.reward(sources, texts) if self.reward else ():
            for name, value in scores.items():
                columns.setdefault(name, []).append(value)
        for name, audit in (("entailed", self.entailment), ("faithful", self.faithfulness)):
            if audit:
                columns[name] = [scores["reward"] for scores in audit(sources, texts)]
        return columns
