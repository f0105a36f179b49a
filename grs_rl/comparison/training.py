"""What a sweep's runs say of themselves: their last steps, and their validation."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from statistics import fmean

from grs_rl.comparison import plots
from grs_rl.comparison.curves import VALIDATION_SCORES, Log, run_log
from grs_rl.comparison.findings import Findings
from grs_rl.comparison.folder import write_results
from grs_rl.comparison.ranking import RankBy, Ranking
from grs_rl.comparison.report import render_report
from grs_rl.comparison.results import Row, seed_row
from grs_rl.comparison.sweep import Run
from grs_rl.comparison.table import build_table

_LAST_STEPS = 5
_VALIDATION = (*VALIDATION_SCORES, "validation/fkgl", "validation/copy_rate")
_STEP_MEASURES = ("reward", "kl", "copy_rate", "loss")
_RANKED_BY = (*VALIDATION_SCORES, "reward", "loss")
_YARDSTICKS = {"reward": "reward", "data": "sentences", "validation": "validation"}

MEASURES = ("start", *_VALIDATION, *_STEP_MEASURES, "steps", "training_seconds")


@dataclass(frozen=True)
class Training:
    swept: plots.Swept
    runs: Sequence[Run]
    rank_by: RankBy

    @cached_property
    def findings(self) -> Findings:
        logs = {run.folder: run_log(run.folder) for run in self.runs}
        rows, curves = [], {}
        for label in self.swept.labels:
            own = [run for run in self.runs if run.label == label]
            rows.append(seed_row(label, {r.recipe.seed: _row(r, logs[r.folder]) for r in own}))
            curves[rows[-1].name] = [run.folder for run in own]
        measure = self.rank_by.key or next(iter(_shared(_RANKED_BY, rows)), None)
        ranking = Ranking(rows, measure, self.rank_by.lowest)
        drawn = plots.learning_curves(curves)
        drawn += plots.trade_offs(self.swept, rows, _plotted(rows), "training")
        table = build_table(ranking, MEASURES, digits=3)
        return Findings("Training", ranking, table, self._cautions(measure), _notes(ranking), drawn)

    def write(self, out: Path, columns: Sequence[str]) -> None:
        """For a sweep that has no test set."""
        found = self.findings
        rows = found.ranking.rows
        files = {
            "table.tex": found.as_latex(columns),
            "report.html": render_report(f"Training over {self.swept.key}", [found]),
            "sweep.svg": plots.side_by_side(self.swept, rows, _plotted(rows)),
            **{plot.file: plot.svg for plot in found.plots},
        }
        write_results(out, {"key": self.swept.key, **found.as_json()}, files)

    def _cautions(self, measure: str | None) -> list[str]:
        cautions = []
        if own := _YARDSTICKS.get(self.swept.key.partition(".")[0]):
            cautions.append(
                f"each value is scored with its own {own}, so only a test set ranks them fairly"
            )
        if measure in _STEP_MEASURES and not self.rank_by.key:
            cautions.append(f"the runs have no validation, so this is the {measure} in training")
        return cautions


def _row(run: Run, log: Log) -> Row:
    """Validation is that of the weights which the run kept."""
    metrics: dict[str, float] = {}
    if score := next((log[key] for key in VALIDATION_SCORES if key in log), None):
        trained = [step for step in score if step] or [0]
        kept = max(trained, key=score.__getitem__ if run.recipe.validation.keep_best else int)
        metrics = {key: log[key][kept] for key in _VALIDATION if kept in log.get(key, ())}
        metrics |= {"start": score[0]} if 0 in score else {}
    for key in _STEP_MEASURES:
        if key in log:
            metrics[key] = fmean(list(log[key].values())[-_LAST_STEPS:])
    metrics["steps"] = max(max(curve) for curve in log.values())
    if "seconds" in log:
        metrics["training_seconds"] = sum(log["seconds"].values())
    return Row(run.folder.name, metrics)


def _shared(keys: Sequence[str], rows: Sequence[Row]) -> list[str]:
    return [key for key in keys if all(key in row.metrics for row in rows)]


def _plotted(rows: Sequence[Row]) -> list[str]:
    return _shared(_RANKED_BY, rows)[:1] + _shared(["kl"], rows) or ["steps"]


def _notes(ranking: Ranking) -> list[str]:
    logged = ranking.rows[0].metrics
    notes = {
        "Validation is of the weights that a run kept, and start is the same score before "
        "training.": "start" in logged,
        "Validation decodes greedily, with no safety net.": "validation/reward" in logged,
        f"Scores from training are means of the last {_LAST_STEPS} steps.": True,
        "± is the standard deviation over seeds.": bool(ranking.rows[0].deviations),
    }
    found = [note for note, holds in notes.items() if holds]
    if ranking.p_values:
        found.append(f"p is a t-test against {ranking.order[0].name}, with runs paired by seed.")
    return found
