"""What a comparison is asked for, from the command line or from Python, checked before it runs."""

import logging
from collections.abc import Generator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from grs_rl.comparison.checks import naming
from grs_rl.comparison.entries import Entry, check
from grs_rl.comparison.findings import Findings
from grs_rl.comparison.folder import comparison_folder
from grs_rl.comparison.metrics.named import Function, find_metrics
from grs_rl.comparison.runner import Comparison
from grs_rl.comparison.scorers import GivenReward, Scorer, Scorers
from grs_rl.comparison.setups import setup_of, unlike
from grs_rl.comparison.table import check_columns, offered_columns, rank_by, rankable_columns
from grs_rl.config.rewards import reward_config
from grs_rl.data.benchmarks import TestSet
from grs_rl.data.parallel import Reader
from rewards import Expert

logger = logging.getLogger(__name__)


@dataclass(frozen=True, kw_only=True)
class Request:
    sets: Sequence[TestSet]
    out: Path
    reader: Reader = field(default_factory=Reader)
    reward: str | Expert | None = None
    entailment: bool = False
    faithfulness: bool = False
    metrics: Sequence[str | Function] | Mapping[str, Function] = ()
    rank_by: str | None = None
    limit: int | None = None
    columns: Sequence[str] = ()

    def prepared(self) -> Comparison:
        """A comparison without entries."""
        cache = self.out / "cache"
        scorers = Scorers(
            GivenReward(self.reward) if callable(self.reward) else self._scorer(self.reward),
            self._scorer("entailed" if self.entailment else None),
            self._scorer("faithful" if self.faithfulness else None),
            find_metrics(self.metrics, self.sets, cache),
        )
        has_references = all(data.references for data in self.sets)
        measures = rankable_columns(has_references, scorers.columns)
        ranked = rank_by(self.rank_by, measures)
        tested = ["sari"] * has_references + scorers.tested + [ranked.key] * bool(ranked.key)
        check_columns(self.columns, offered_columns(measures, tested))
        return Comparison((), scorers, cache, self.reader, self.limit, self.columns, ranked)

    def run(self, entries: Sequence[Entry]) -> Generator[Findings, None, None]:
        comparison = replace(self.prepared(), entries=entries)
        check(entries, self.sets, self.reader)
        for difference in unlike({entry.name: setup_of(entry.system) for entry in entries}):
            logger.warning("%s", difference)
        with comparison_folder(self.out):
            yield from comparison.run_all(self.sets, self.out)

    def _scorer(self, name: str | None) -> Scorer | None:
        with naming(f"the reward {name}"):
            return Scorer(reward_config(name), self.out / "cache") if name else None
