"""Run a comparison on one test set, and write its files."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, count
from pathlib import Path

from grs_rl.cluster import is_main
from grs_rl.comparison import plots
from grs_rl.comparison.entries import BASELINE, Entry, learning_curve, outputs_of, seed_groups
from grs_rl.comparison.report import render_report
from grs_rl.comparison.results import Row, as_json, human_row, measure, seed_row
from grs_rl.comparison.scorers import Scorers
from grs_rl.comparison.setups import setup_of
from grs_rl.comparison.table import Table, as_latex, build_table
from grs_rl.data.benchmarks import TestSet
from grs_rl.data.parallel import Reader
from grs_rl.errors import UsageError
from grs_rl.evaluation.metrics import Evaluator
from grs_rl.files import write_atomically
from grs_rl.stored import to_json


@dataclass(frozen=True)
class Comparison:
    entries: Sequence[Entry]
    scorers: Scorers
    cache: Path
    reader: Reader
    limit: int | None = None
    trade_off: Callable[[Sequence[Row]], bytes] | None = None
    """Draws the entries' rows, where they are a sweep."""

    def run(self, whole: TestSet, out: Path) -> Table:
        data, entries = whole.head(self.limit), list(self.entries)
        if all(entry.name != BASELINE for entry in entries):
            entries.insert(0, Entry(BASELINE))
        evaluator, paths = Evaluator(data), self._output_files(entries, out / "outputs")
        setups = {entry.name: setup_of(entry.system) for entry in entries}
        outputs = {
            e.name: outputs_of(e, whole, self.limit, self.cache, self.reader) for e in entries
        }
        measured = {
            name: replace(measure(name, found, data, evaluator, self.scorers), setup=setups[name])
            for name, found in outputs.items()
        }
        rows = list(measured.values())
        rows += [seed_row([measured[name] for name in names]) for names in seed_groups(entries)]
        rows += [human_row(data, self.scorers)] if data.references else []
        table = build_table(rows)
        if not is_main():
            return table

        signature = evaluator.signature + self.scorers.signature
        curves = {entry.name: learning_curve(entry.run) for entry in entries if entry.run}
        pictures = {
            "Trade-off": self.trade_off
            and self.trade_off([measured[e.name] for e in self.entries]),
            "Quality against cost": plots.quality_against_cost(rows),
            "Learning curves": plots.learning_curves(curves),
        }
        results = {"test_set": data.name, "signature": signature, "systems": as_json(rows)}
        files = {
            "results.json": to_json(results, indent=2) + "\n",
            "table.tex": as_latex(table),
            "report.html": render_report(data, signature, rows, table, pictures),
            **{
                f"outputs/{paths[name].name}": "".join(text + "\n" for text in found.texts)
                for name, found in outputs.items()
            },
            **({"sweep.svg": svg.decode()} if (svg := pictures["Trade-off"]) else {}),
        }
        (out / "outputs").mkdir(parents=True, exist_ok=True)
        for name, text in files.items():
            write_atomically(out / name, text)
        return table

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


def file_name(name: str) -> str:
    return re.sub(r"[^\w.=+-]+", "_", name).strip("._") or "row"
