"""The results as a table of strings, and that table for a terminal and for LaTeX."""

import re
from collections.abc import Sequence

from grs_rl.comparison.results import Row, p_values
from grs_rl.comparison.setups import HEADINGS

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


def build_table(rows: Sequence[Row]) -> Table:
    """The first line is the header. `p` is the paired test against the best SARI."""
    present = dict.fromkeys(key for row in rows for key in row.metrics)
    keys = [key for key in _HEADINGS if key in present] + [k for k in present if k not in _HEADINGS]
    table = [["System", *(_HEADINGS.get(key, key) for key in keys)]]
    table += [[row.name, *(_cell(row, key) for key in keys)] for row in rows]
    if any(row.setup for row in rows):
        table[0] += HEADINGS
        for line, row in zip(table[1:], rows, strict=True):
            line += [row.setup.get(heading, _MISSING) for heading in HEADINGS]
    if tests := p_values(rows):
        best = max((row for row in rows if row.name in tests), key=lambda row: row.metrics["sari"])
        table[0][2:2] = ["95% interval", "p"]
        for line, row in zip(table[1:], rows, strict=True):
            p = tests[best.name].get(row.name)
            bounds = "{:.2f}-{:.2f}".format(*row.interval) if row.interval else _MISSING
            line[2:2] = [bounds, _MISSING if p is None else "<0.01" if p < 0.01 else f"{p:.2f}"]
    return table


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


def _cell(row: Row, key: str) -> str:
    if key not in row.metrics:
        return _MISSING
    scale = 100 if _HEADINGS.get(key, "").endswith("%") else 1
    spread = f" ± {row.deviations[key] * scale:.2f}" if row.deviations else ""
    return f"{row.metrics[key] * scale:.2f}{spread}"
