"""Who won, and whether the lead is significant."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from grs_rl.comparison.entries import HUMAN
from grs_rl.comparison.measures import lower_is_better, measure_name, scale, shown
from grs_rl.comparison.results import Row, p_value

SIGNIFICANT = 0.05
_FEW_SENTENCES = 30


@dataclass(frozen=True)
class RankBy:
    """What the user chose. Each part has a default."""

    key: str = ""
    lowest: bool | None = None


@dataclass(frozen=True)
class Ranking:
    rows: Sequence[Row]
    measure: str | None
    lowest: bool | None = None
    """Whether the lowest score wins, if that is not left to the measure."""
    falling: Sequence[str] = ()
    """The user's own metrics in which lower is better."""

    @property
    def lowest_wins(self) -> bool:
        usual = lower_is_better(self.measure) or self.measure in self.falling
        return usual if self.lowest is None else self.lowest

    @cached_property
    def contenders(self) -> list[Row]:
        """Not the human references, nor a run that is part of a mean: its seed may be luck."""
        means = [row for row in self.rows if len(row.runs) > 1]
        apart = {HUMAN, *(run.name for mean in means for run in mean.runs.values())}
        return [row for row in self.rows if row.name not in apart]

    @cached_property
    def order(self) -> list[Row]:
        """Best first. Empty where there is no contest."""
        measure, sign = self.measure or "", 1 if self.lowest_wins else -1
        scored = [row for row in self.contenders if measure in row.metrics]
        return sorted(scored, key=lambda row: sign * row.metrics[measure]) if scored[1:] else []

    @cached_property
    def p_values(self) -> dict[str, float]:
        """Of each contender against the best, where there is a test."""
        tests = {row.name: p_value(self.order[0], row, self.measure) for row in self.order[1:]}
        return {name: p for name, p in tests.items() if p is not None}

    @cached_property
    def others(self) -> list["Ranking"]:
        """By each further measure that is tested."""
        keys = (key for key in self.rows[0].resamples if key != self.measure)
        return [replace(self, measure=key, lowest=None) for key in keys]

    @property
    def winner(self) -> str | None:
        scores = [row.metrics[self.measure] for row in self.order[:2] if self.measure]
        return self.order[0].name if len(set(scores)) == 2 else None

    @property
    def verdict(self) -> str:
        if self.measure is None:
            return "No winner: that needs references or --reward."
        if not self.order and self.contenders[1:]:
            return f"No winner: fewer than two rows have {measure_name(self.measure)}."
        if not self.order:
            return "No winner: there is only one row to rank."
        first, second = self.order[:2]
        best = first.metrics[self.measure]
        lead = abs(best - second.metrics[self.measure]) * scale(self.measure)
        top = f"the {'lowest' if self.lowest_wins else 'highest'} {measure_name(self.measure)}"
        is_share = scale(self.measure) > 1
        score = shown(self.measure, best) + "%" * is_share
        if not self.winner:
            *tied, last = (row.name for row in self.order if row.metrics[self.measure] == best)
            return f"{', '.join(tied)} and {last} tie for {top}, {score}."
        p = self.p_values.get(second.name)
        tested = significance(p) if p is not None or first.runs else "is untested"
        gap = f"{lead:.3g}" + " percentage points" * is_share
        return f"{first.name} has {top}, {score}. Its lead of {gap} over {second.name} {tested}."


def too_few(ranking: Ranking, sentences: int) -> list[str]:
    is_tested = any(each.p_values for each in (ranking, *ranking.others))
    caution = f"{sentences} sentences are too few for a test to be trusted"
    return [caution] * (is_tested and sentences < _FEW_SENTENCES)


def significance(p: float | None) -> str:
    if p is None:
        return "is untested: that needs --seeds 2 or more"
    size = "p < 0.01" if p < 0.01 else f"p = {p:.3f}"
    return f"is {'' if p < SIGNIFICANT else 'not '}significant ({size})"
