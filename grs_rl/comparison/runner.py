"""Run a comparison on one test set, and write its files."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, count, product
from pathlib import Path

from grs_rl.cluster import is_main
from grs_rl.comparison import payoff, plots
from grs_rl.comparison.entries import (
    BASELINE,
    HUMAN,
    Entry,
    credit_lines,
    credits_of,
    file_name,
    outputs_of,
    seed_groups,
)
from grs_rl.comparison.findings import Findings
from grs_rl.comparison.folder import write_results
from grs_rl.comparison.lineage import is_start
from grs_rl.comparison.ranking import RankBy, Ranking, too_few
from grs_rl.comparison.report import render_report
from grs_rl.comparison.results import Row, human_row, measure, ranked_by, seed_row
from grs_rl.comparison.scorers import Scorers
from grs_rl.comparison.sentences import browsable
from grs_rl.comparison.setups import caution_of, setup_of, unlike
from grs_rl.comparison.table import build_table
from grs_rl.data.benchmarks import TestSet
from grs_rl.data.exposure import count_seen
from grs_rl.data.parallel import Reader
from grs_rl.errors import UsageError
from grs_rl.evaluation.metrics import Evaluator

logger = logging.getLogger(__name__)

_TRADED = ("sari", "fkgl", "length", "reward", "entailed", "faithful")


@dataclass(frozen=True)
class Comparison:
    entries: Sequence[Entry]
    scorers: Scorers
    cache: Path
    reader: Reader
    limit: int | None = None
    columns: Sequence[str] = ()
    rank_by: RankBy = field(default_factory=RankBy)
    swept: plots.Swept | None = None
    training: Findings | None = None
    """Of the sweep that trained the entries."""

    def run_all(self, sets: Sequence[TestSet], folder: Path) -> Iterator[Findings]:
        """Several test sets get a folder each, and share one cache."""
        for line in credit_lines(self.entries):
            logger.info("%s", line)
        for data in sets:
            out = folder / file_name(data.name) if len(sets) > 1 else folder
            for caution in cautions_about(self.entries, data.head(self.limit)):
                logger.warning("%s", caution)
            if found := self.run(data, out):
                for caution in too_few(found.ranking, len(data.head(self.limit).sources)):
                    logger.warning("%s", caution)
                yield replace(found, report=out / "report.html")

    def run(self, whole: TestSet, out: Path) -> Findings | None:
        """Only the main process gives findings."""
        data, entries = whole.head(self.limit), list(self.entries)
        if all(entry.name != BASELINE for entry in entries):
            entries.insert(0, Entry(BASELINE))
        evaluator, paths = Evaluator(data), self._output_files(entries, out / "outputs")
        chosen = range(len(data.sources))
        outputs = {e.name: outputs_of(e, whole, chosen, self.cache, self.reader) for e in entries}
        measured = {
            e.name: replace(
                measure(e.name, outputs[e.name], data, evaluator, self.scorers, self.rank_by.key),
                setup={"Supervision": e.published.supervision}
                if e.published
                else setup_of(e.system),
            )
            for e in entries
        }
        rows = list(measured.values())
        for name, runs in seed_groups(entries):
            rows.append(seed_row(name, {seed: measured[run] for seed, run in runs.items()}))
        rows += [human_row(data, self.scorers)] if data.references else []
        if not is_main():
            return None

        found = replace(self._findings(data, rows), credits=credits_of(entries, whole.name))
        signature = evaluator.signature + self.scorers.signature
        texts = {
            f"outputs/{paths[name].name}": "".join(text + "\n" for text in each.texts)
            for name, each in outputs.items()
        }
        results = {"test_set": data.name, "signature": signature, **found.as_json()}
        results |= {"training": self.training.as_json()} if self.training else {}
        write_results(out, results, {**self._files(data, signature, found), **texts})
        return found

    def _findings(self, data: TestSet, rows: Sequence[Row]) -> Findings:
        key, chosen = ranked_by(rows[0]), self.rank_by
        falling = [metric.columns[0] for metric in self.scorers.metrics if metric.lower_is_better]
        search = payoff.best_search(Ranking(rows, key, falling=falling))
        rows = payoff.with_break_even(rows, search)
        ranking = Ranking(rows, chosen.key or key, chosen.lowest, falling)
        drawn = plots.trade_offs(self.swept, *_traded(ranking), "sweep") if self.swept else []
        drawn += plots.quality_against_cost(_drawn(ranking), ranking.measure)
        drawn += [] if self.training else self._learning_curves(ranking)
        cautions = [] if self.swept else unlike({row.name: row.setup for row in ranking.contenders})
        cautions += too_few(ranking, len(data.sources)) + cautions_about(self.entries, data)
        pairs = product(self.entries, repeat=2)
        starts = {entry.name: b.name for entry, b in pairs if is_start(b.system, entry.system)}
        bought = payoff.against_starts(ranking, starts)
        bought += payoff.against_search(ranking.contenders, search)
        table = build_table(ranking)
        notes = _notes(ranking) + credit_lines(self.entries)
        return Findings(data.name, ranking, table, cautions, notes, drawn, bought)

    def _learning_curves(self, ranking: Ranking) -> list[plots.Plot]:
        folders = {entry.name: entry.run for entry in self.entries if entry.run}
        groups = {
            row.name: [folders[r.name] for r in row.runs.values() or [row] if r.name in folders]
            for row in _drawn(ranking)
        }
        return plots.learning_curves(groups)

    def _files(self, data: TestSet, signature: str, found: Findings) -> Mapping[str, str]:
        sections = [found, self.training] if self.training else [found]
        files = {plot.file: plot.svg for section in sections for plot in section.plots}
        if self.swept:
            files["sweep.svg"] = plots.side_by_side(self.swept, *_traded(found.ranking))
        if self.training:
            files["training.tex"] = self.training.as_latex()
        sentences = browsable(data, found.ranking)
        title = f"Simplification on {data.name}"
        return files | {
            "table.tex": found.as_latex(self.columns),
            "report.html": render_report(title, sections, signature, sentences),
        }

    def _output_files(self, entries: Sequence[Entry], folder: Path) -> dict[str, Path]:
        """One for each row, even where letter case does not tell files apart."""
        paths: dict[str, Path] = {}
        for entry in entries:
            taken, stem = {path.stem.casefold() for path in paths.values()}, file_name(entry.name)
            stems = chain([stem], (f"{stem}-{number}" for number in count(2)))
            paths[entry.name] = (
                folder / f"{next(s for s in stems if s.casefold() not in taken)}.txt"
            )
        inputs = {entry.file.resolve(): entry.name for entry in entries if entry.file}
        for name, path in paths.items():
            if path.resolve() in inputs and (self.limit or inputs[path.resolve()] != name):
                raise UsageError(f"writing {path} would destroy an input; choose another --out")
        return paths


def cautions_about(entries: Sequence[Entry], data: TestSet) -> list[str]:
    """What a row's weights say of themselves, and any test sentences that it was trained on."""
    said = [f"{e.name} {caution}" for e in entries if (caution := caution_of(e.system))]
    return said + [
        f"{entry.name} was trained on {seen} of the {len(data.sources)} sentences of {data.name}"
        for entry in entries
        if entry.run and (seen := count_seen(entry.run, data.sources))
    ]


def _drawn(ranking: Ranking) -> list[Row]:
    """Every plot gets these in this order, which gives each its colour."""
    return [row for row in ranking.contenders if row.name != BASELINE]


def _traded(ranking: Ranking) -> tuple[list[Row], list[str]]:
    """A sweep's rows, one for each value, and the measures to plot."""
    rows = _drawn(ranking)
    keys = dict.fromkeys([*_TRADED, *rows[0].resamples])
    return rows, [key for key in keys if key in rows[0].metrics]


def _notes(ranking: Ranking) -> list[str]:
    rows = ranking.rows
    seeded = any(row.runs for row in rows)
    notes = {
        "SARI (0 to 100, higher is better) rates the words that a system adds, keeps and deletes "
        "against human references. It also pays for wrong edits, so read the sentences.": "sari"
        in rows[0].metrics,
        f"FKGL is a school grade: lower is easier. {BASELINE} is the sources, unchanged.": True,
        "Intervals are at 95%. Each p is a paired bootstrap test over sentences, against the row "
        "that is best in that measure.": bool(rows[0].resamples),
        "Seeds are ranked as their mean, ± their standard deviation. A mean's p is the larger of "
        "the bootstrap's and a t-test's over seeds.": seeded and bool(ranking.order),
        "The human references are not ranked.": rows[-1].name == HUMAN,
        "Training seconds are those of the run's own steps, on the hardware that trained it.": any(
            "training_seconds" in row.metrics for row in rows
        ),
        "Break-even is the number of sentences after which training and then simplifying has "
        "cost less than the best search.": any("break_even" in row.metrics for row in rows),
        "Seconds, reward calls and edits are means for one sentence.": any(
            "seconds" in row.metrics for row in rows
        ),
    }
    return [note for note, holds in notes.items() if holds]
