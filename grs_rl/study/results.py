"""From raters' answers to each system's rates and means, with their tests and the agreement."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from statistics import fmean
from typing import Any

from grs_rl.comparison.findings import Findings
from grs_rl.comparison.ranking import Ranking, too_few
from grs_rl.comparison.results import Row
from grs_rl.comparison.statistics import resampled_mean
from grs_rl.comparison.table import as_text, build_table, check_columns, offered_columns
from grs_rl.config.loading import unknown_name
from grs_rl.storage.files import write_atomically
from grs_rl.storage.stored import to_json
from grs_rl.study.agreement import Units, krippendorff_alpha, share_alike
from grs_rl.study.key import Item, Key, read_key
from grs_rl.study.questions import COPY, HARMS, LABEL, Answer
from grs_rl.study.sheets import Answers, read_sheet, sheet_path

_TESTED_RATES = {"helped": ("helped",), "harmed": HARMS}
_RATES = _TESTED_RATES | {
    "no_simpler": ("no simpler",),
    "broken": ("broken",),
    "changed_meaning": ("changed meaning",),
    "copy_rate": (COPY,),
}


@dataclass(frozen=True)
class Study:
    key: Key
    sheets: Mapping[str, Answers]
    """By rater."""

    @classmethod
    def read(cls, folder: Path, raters: Sequence[str] | None, encoding: str) -> "Study":
        key = read_key(folder)
        if unknown := [name for name in raters or () if name not in key.raters]:
            raise unknown_name("rater", unknown[0], key.raters)
        paths = {name: sheet_path(folder, name) for name in raters or key.raters}
        return cls(key, {name: read_sheet(path, key, encoding) for name, path in paths.items()})

    @cached_property
    def findings(self) -> Findings:
        rows = list(map(self._row, self.key.systems))
        ranking = Ranking(rows, next(iter(rows[0].resamples)))
        count = len({item.line for item in self.key.items})
        title = f"{self.key.test_set}: {count} sentences, rated by {', '.join(self.sheets)}"
        return Findings(title, ranking, build_table(ranking, ()), too_few(ranking, count), (), ())

    @cached_property
    def agreement(self) -> dict[str, dict[str, float | None]]:
        """Over the items that raters were asked about. One rater has none."""
        units: dict[str, Units] = {}
        for name in self.key.questions if len(self.sheets) > 1 else ():
            asked = (item for item in self.key.items if name in self.key.asked(item))
            units[name] = [self._answers(item, name) for item in asked]
            for rate, labels in _TESTED_RATES.items() if name == LABEL else ():
                units[rate] = [[label in labels for label in unit] for unit in units[name]]
        return {
            name: {"alike": share_alike(own), "alpha": krippendorff_alpha(own, name != LABEL)}
            for name, own in units.items()
            if own
        }

    def as_text(self) -> str:
        table = [["Agreement on", "Alike %", "Krippendorff's alpha"]]
        for name, found in self.agreement.items():
            alike, alpha = found["alike"] or 0, found["alpha"]
            table.append([name, f"{100 * alike:.2f}", "-" if alpha is None else f"{alpha:.3f}"])
        return self.findings.as_text() + (f"\n{as_text(table)}" if self.agreement else "")

    def write(self, folder: Path, columns: Sequence[str]) -> None:
        found = self.findings
        row = found.ranking.rows[0]
        check_columns(columns, offered_columns(list(row.metrics), list(row.resamples)))
        results = {"test_set": self.key.test_set, "raters": list(self.sheets), **found.as_json()}
        files = {
            "results.json": to_json(results | {"agreement": self.agreement}, indent=2) + "\n",
            "table.tex": found.as_latex(columns),
            "ratings.jsonl": "".join(to_json(record) + "\n" for record in self._ratings()),
        }
        for name, text in files.items():
            write_atomically(folder / name, text)

    def _answers(self, item: Item, question: str) -> list[Answer]:
        return [answers.get((item.id, question), COPY) for answers in self.sheets.values()]

    def _row(self, system: str) -> Row:
        """A sentence's score is its raters' mean, and the sentences are what is resampled."""
        items = [item for item in self.key.items if system in item.systems]

        def means(question: str, value: Callable[[Answer], float]) -> list[float]:
            return [fmean(map(value, self._answers(item, question))) for item in items]

        columns = {name: means(name, float) for name in self.key.questions if name != LABEL}
        tested = list(columns)
        if LABEL in self.key.questions:
            columns |= {name: means(LABEL, own.__contains__) for name, own in _RATES.items()}
            tested = [*_TESTED_RATES, *tested]
        metrics = {name: fmean(values) for name, values in columns.items()}
        return Row(system, metrics, resamples={n: resampled_mean(columns[n]) for n in tested})

    def _ratings(self) -> list[dict[str, Any]]:
        return [
            {"line": item.line, "system": system, "rater": rater}
            | {"source": item.source, "output": item.rewrite}
            | {name: self._answers(item, name)[at] for name in self.key.questions}
            for item in self.key.items
            for system in item.systems
            for at, rater in enumerate(self.sheets)
        ]
