"""The results as a table of strings, and that table for a terminal and for LaTeX."""

import logging
import re
from collections.abc import Sequence
from fnmatch import fnmatchcase

from grs_rl.comparison.measures import USUAL, heading, scale, shown
from grs_rl.comparison.ranking import RankBy, Ranking
from grs_rl.comparison.results import Row
from grs_rl.comparison.setups import HEADINGS
from grs_rl.config.loading import unknown_name
from grs_rl.errors import UsageError

logger = logging.getLogger(__name__)

Table = list[list[str]]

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


def build_table(ranking: Ranking, order: Sequence[str] = tuple(USUAL), digits: int = 2) -> Table:
    """The first line is the header. A tested measure is followed by its interval and test."""
    rows = ranking.rows
    present = dict.fromkeys(key for row in rows for key in row.metrics)
    columns = [["System", *(row.name for row in rows)]]
    tested = {each.measure or "": each for each in (ranking, *ranking.others)}
    for key in dict.fromkeys([*tested, *order, *present]):
        if key in present:
            is_tested = key in rows[0].resamples
            columns.append([heading(key), *(_cell(row, key, digits, is_tested) for row in rows)])
        own = heading(key).removesuffix(" %")
        if key in tested and any(row.interval(key) for row in rows):
            columns.append([f"{own} interval", *(_interval(row, key) for row in rows)])
        if key in tested and (tests := tested[key].p_values):
            columns.append([f"{own} p", *(_p(tests.get(row.name)) for row in rows)])
    for name in HEADINGS:
        if any(name in row.setup for row in rows):
            columns.append([name, *(row.setup.get(name, _MISSING) for row in rows)])
    return list(map(list, zip(*columns, strict=True)))


def rankable_columns(has_references: bool, scored: Sequence[str]) -> list[str]:
    """The measures that a comparison's table may come to hold."""
    sari = ["sari", "add", "keep", "delete", "bleu"] * has_references
    always = ["fkgl", "length", "copy_rate", "split_rate", "seconds", "reward_calls", "edits/*"]
    return [*sari, *scored, *always, "training_seconds", "break_even"]


def offered_columns(measures: Sequence[str], tested: Sequence[str]) -> list[str]:
    tests = [f"{key}_{test}" for key in dict.fromkeys(tested) for test in ("interval", "p")]
    return [*measures, *["interval", "p"] * bool(tested), *tests, *map(str.lower, HEADINGS)]


def rank_by(given: str | None, measures: Sequence[str]) -> RankBy:
    """From `COLUMN`, `COLUMN:lowest` or `COLUMN:highest`."""
    if not given:
        return RankBy()
    name, _, way = given.partition(":")
    if way not in ("", "lowest", "highest"):
        raise UsageError(f"--rank-by takes {name}, {name}:lowest or {name}:highest")
    for key in measures:
        if fnmatchcase(_column(name), _column(key)):
            return RankBy(name if "*" in key else key, way == "lowest" if way else None)
    raise unknown_name("column to rank by", name, measures)


def check_columns(names: Sequence[str], offered: Sequence[str]) -> None:
    for name in names:
        if not any(fnmatchcase(_column(name), _column(key)) for key in ("system", *offered)):
            raise unknown_name("column", name, offered)


def with_columns(table: Table, names: Sequence[str], measure: str | None) -> Table:
    """The rows' names, and then those columns in that order. With none, all."""
    places = {_column(name): at for at, name in enumerate(table[0])}
    bare = {_column(test): _column(f"{measure}_{test}") for test in ("interval", "p")}
    places |= {test: places[name] for test, name in bare.items() if name in places}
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


def _p(p: float | None) -> str:
    return _MISSING if p is None else "<0.01" if p < 0.01 else f"{p:.2f}"


def _column(name: str) -> str:
    """A column goes by its key or its heading, in any letter case, and so do its tests."""
    if tested := re.fullmatch(r"(.*[^%])[_ ](interval|p)", name.lower()):
        return f"{_column(tested[1])} {tested[2]}"
    return heading(name.lower()).lower().removesuffix("%").strip()


def _cell(row: Row, key: str, digits: int, is_tested: bool) -> str:
    if key not in row.metrics:
        return _MISSING
    if key in ("steps", "break_even"):
        return f"{row.metrics[key]:.0f}"
    if is_tested or key == "reward":
        digits = len(shown(key, 0).partition(".")[2])
    elif scale(key) > 1 or key.endswith(("sari", "fkgl", "seconds")):
        digits = 2
    spread = f" ± {row.deviations[key] * scale(key):.{digits}f}" if row.deviations else ""
    return f"{row.metrics[key] * scale(key):.{digits}f}{spread}"


def _interval(row: Row, key: str) -> str:
    ends = [shown(key, end) for end in row.interval(key) or ()]
    return (" to " if "-" in "".join(ends) else "-").join(ends) or _MISSING
