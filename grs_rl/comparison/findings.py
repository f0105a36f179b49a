"""A table with what it means: one section of the report."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from grs_rl.comparison.plots import Plot
from grs_rl.comparison.ranking import Ranking
from grs_rl.comparison.results import as_json
from grs_rl.comparison.table import Table, as_text


@dataclass(frozen=True)
class Findings:
    title: str
    ranking: Ranking
    table: Table
    cautions: Sequence[str]
    """Why the verdict may mislead."""
    notes: Sequence[str]
    """How to read the table."""
    plots: Sequence[Plot]
    payoff: Sequence[str] = ()
    """What training bought."""

    @property
    def verdict(self) -> list[str]:
        others = [each.verdict for each in self.ranking.others if each.order]
        return [self.ranking.verdict, *others, *self.payoff]

    def as_text(self) -> str:
        return f"{self.title}\n{as_text(self.table)}\n" + "\n".join(self.verdict) + "\n"

    def as_json(self) -> dict[str, Any]:
        ranking = self.ranking
        return {
            "measure": ranking.measure,
            "winner": ranking.winner,
            "verdict": " ".join(self.verdict),
            "cautions": self.cautions,
            "systems": as_json(ranking.rows, ranking.measure),
        }
