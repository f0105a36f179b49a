"""The measures that need a model: a reward with its parts, and two audits of meaning."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from grs_rl.comparison.checks import check_functions
from grs_rl.config.hardware import Hardware
from grs_rl.config.rewards import RewardConfig
from grs_rl.scoring.signature import cache_key, signature
from grs_rl.storage.memo import Compute, remembered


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
        return lambda pairs: [
            {"reward": score.total, **{f"reward/{name}": v for name, v in score.parts.items()}}
            for score in reward([pair[0] for pair in pairs], [pair[1] for pair in pairs])
        ]


@dataclass(frozen=True)
class Scorers:
    reward: Scorer | None = None
    entailment: Scorer | None = None
    faithfulness: Scorer | None = None

    @property
    def signature(self) -> str:
        return "".join(f"|{name}:{each.signature}" for name, each in vars(self).items() if each)

    @property
    def columns(self) -> list[str]:
        parts = [f"reward/{name}" for name in self.reward.parts] if self.reward else []
        given = {"reward": self.reward, "entailed": self.entailment, "faithful": self.faithfulness}
        return [name for name, scorer in given.items() if scorer] + parts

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
