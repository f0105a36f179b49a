"""The results as a table of strings, and that table for a terminal and for LaTeX."""

import logging
import re
from collections.abc import Sequence
from fnmatch import fnmatchcase

from grs_rl.comparison.ranking import Ranking, shown
from grs_rl.comparison.results import Row
from grs_rl.comparison.setups import HEADINGS
from grs_rl.config.loading import unknown_name

logger = logging.getLogger(__name__)

Table = list[list[str]]

_HEADINGS = {
    "sari": "SARI",
    "add": "Add",
    "keep": "Keep",
    "delete": "Delete",
    "bleu": "BLEU",
    "fkgl": "FKGL",
    "length": "Words",
    "copy_rate": "Copies %",
    "split_rate": "Splits %",
    "entailed": "Entailed %",
    "faithful": "Faithful %",
    "reward": "Reward",
    "seconds": "Seconds",
    "reward_calls": "Reward calls",
    "training_seconds": "Training seconds",
    "break_even": "Break-even",
}
_OTHER_HEADINGS = {
    "interval": "95% interval",
    "validation/sari": "Val. SARI",
    "validation/reward": "Val. reward",
    "validation/accuracy": "Val. accuracy",
    "validation/auc": "Val. AUC",
    "validation/log_likelihood": "Val. log-likelihood",
    "validation/fkgl": "Val. FKGL",
    "validation/copy_rate": "Val. copies %",
    "start": "Start",
    "kl": "KL",
    "loss": "Loss",
    "steps": "Steps",
    "reward_interval": "Reward interval",
    "reward_p": "Reward p",
}
_MISSING = "-"
_LATEX = {
    **{char: f"\\{char}" for char in "&%$#_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    # After a line's end, these would be read as its options.
    **{char: f"{{{char}}}" for char in "[]*"},
    "\n": " ",
    "±": r"$\pm$",
}


def build_table(
    ranking: Ranking, order: Sequence[str] = tuple(_HEADINGS), digits: int = 2
) -> Table:
    """The first line is the header. A tested measure is followed by its interval and test."""
    rows = ranking.rows
    present = dict.fromkeys(key for row in rows for key in row.metrics)
    columns = [["System", *(row.name for row in rows)]]
    tested = {each.measure or "": each for each in (ranking, *ranking.others)}
    for key in dict.fromkeys([*tested, *order, *present]):
        if key in present:
            columns.append([_heading(key), *(_cell(row, key, digits) for row in rows)])
        own = "" if key == ranking.measure else f"{key}_"
        if key in tested and any(row.interval(key) for row in rows):
            columns.append([_heading(f"{own}interval"), *(_interval(row, key) for row in rows)])
        if key in tested and (tests := tested[key].p_values):
            columns.append([_heading(f"{own}p"), *(_p(tests.get(row.name)) for row in rows)])
    for heading in HEADINGS:
        if any(heading in row.setup for row in rows):
            columns.append([heading, *(row.setup.get(heading, _MISSING) for row in rows)])
    return list(map(list, zip(*columns, strict=True)))


def offered_columns(has_references: bool, scored: Sequence[str]) -> list[str]:
    """What a comparison's table may come to hold."""
    sari = ["sari", "add", "keep", "delete", "bleu"] * has_references
    tests = ["interval", "p"] * (has_references or "reward" in scored)
    tests += ["reward_interval", "reward_p"] * (has_references and "reward" in scored)
    always = ["fkgl", "length", "copy_rate", "split_rate", "seconds", "reward_calls", "edits/*"]
    return [
        *sari,
        *tests,
        *scored,
        *always,
        "training_seconds",
        "break_even",
        *map(str.lower, HEADINGS),
    ]


def check_columns(names: Sequence[str], offered: Sequence[str]) -> None:
    for name in names:
        if not any(fnmatchcase(_column(name), _column(key)) for key in ("system", *offered)):
            raise unknown_name("column", name, offered)


def with_columns(table: Table, names: Sequence[str]) -> Table:
    """The rows' names, and then those columns in that order. With none, all."""
    places = {_column(heading): at for at, heading in enumerate(table[0])}
    if empty := [name for name in names if _column(name) not in places]:
        logger.warning("no row has %s, so table.tex leaves it out", " or ".join(empty))
    chosen = dict.fromkeys([0, *(places.get(_column(name), 0) for name in names)])
    return [[line[at] for at in chosen] for line in table] if names else table


def as_text(table: Table) -> str:
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    lines = ([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])] for name, *cells in table)
    return "".join("  ".join(line) + "\n" for line in lines)


def as_latex(table: Table) -> str:
    """Needs the booktabs package."""
    header, *body = (
        " & ".join(re.sub("(?s).", lambda m: _LATEX.get(m[0], m[0]), cell) for cell in line)
        + r" \\"
        for line in table
    )
    opening = rf"\begin{{tabular}}{{l{'r' * (len(table[0]) - 1)}}}"
    lines = [opening, r"\toprule", header, r"\midrule", *body, r"\bottomrule", r"\end{tabular}"]
    return "\n".join(lines) + "\n"


def _heading(key: str) -> str:
    return _HEADINGS.get(key) or _OTHER_HEADINGS.get(key, key)


def _column(name: str) -> str:
    """A column goes by its key or its heading, in any letter case."""
    return _heading(name.lower()).lower().removesuffix("%").strip()


def _cell(row: Row, key: str, digits: int) -> str:
    if key not in row.metrics:
        return _MISSING
    if key in ("steps", "break_even"):
        return f"{row.metrics[key]:.0f}"
    scale = 100 if _heading(key).endswith("%") else 1
    digits = 2 if scale > 1 or key.endswith(("sari", "fkgl", "seconds")) else digits
    digits = 3 if key == "reward" else digits
    spread = f" ± {row.deviations[key] * scale:.{digits}f}" if row.deviations else ""
    return f"{row.metrics[key] * scale:.{digits}f}{spread}"


def _interval(row: Row, key: str) -> str:
    return "-".join(shown(key, end) for end in row.interval(key) or ()) or _MISSING


def _p(p: float | None) -> str:
    return _MISSING if p is None else "<0.01" if p < 0.01 else f"{p:.2f}"
