"""A table with what it means: one section of the report."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from grs_rl.comparison.plots import Plot
from grs_rl.comparison.ranking import Ranking
from grs_rl.comparison.results import as_json
from grs_rl.comparison.table import Table, as_latex, as_text, with_columns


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
    credits: Mapping[str, dict[str, str]] = field(default_factory=dict)
    """Where each published row comes from."""
    report: Path | None = None

    @property
    def verdict(self) -> list[str]:
        others = [each.verdict for each in self.ranking.others if each.order]
        return [self.ranking.verdict, *others, *self.payoff]

    def as_text(self) -> str:
        return f"{self.title}\n{as_text(self.table)}\n" + "\n".join(self.verdict) + "\n"

    def as_latex(self, columns: Sequence[str] = ()) -> str:
        return as_latex(with_columns(self.table, columns, self.ranking.measure))

    def records(self) -> list[dict[str, Any]]:
        """One for each row. Rows that tie have the same rank."""
        ranking = self.ranking
        scores = [row.metrics[ranking.measure or ""] for row in ranking.order]
        ranks = {
            row.name: {"rank": scores.index(score) + 1}
            for row, score in zip(ranking.order, scores, strict=True)
        }
        return [
            record | ranks.get(record["name"], {}) | self.credits.get(record["name"], {})
            for record in as_json(ranking.rows, ranking.measure)
        ]

    def as_json(self) -> dict[str, Any]:
        ranking = self.ranking
        return {
            "measure": ranking.measure,
            "winner": ranking.winner,
            "verdict": " ".join(self.verdict),
            "cautions": self.cautions,
            "systems": self.records(),
        }
