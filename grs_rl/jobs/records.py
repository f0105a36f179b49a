"""Units of input, each knowing how to be written again with its result."""

import csv
import io
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from itertools import chain, islice, tee
from pathlib import Path
from typing import Any

from grs_rl.data import tables
from grs_rl.errors import UsageError
from grs_rl.files import iter_lines
from grs_rl.systems.result import Result

ADDED_COLUMN = "simplified"

_NOTES = ("edits", "skipped", "rejected", "taken_back", "alternatives")
_FORMULA_STARTS = ("=", "+", "-", "@")


@dataclass(frozen=True)
class Record:
    text: str
    render: Callable[[Result], str]


def describe(result: Result, trace: bool) -> dict[str, Any]:
    """A result as JSON. The keys after `edits` appear only where they apply."""
    described: dict[str, Any] = {"source": result.source, "text": result.text}
    described["edits"] = list(map(asdict, result.edits))
    described |= {key: value for key in ("skipped", "rejected") if (value := getattr(result, key))}
    for key in ("taken_back", "alternatives"):
        if listed := getattr(result, key):
            described[key] = list(map(asdict, listed))
    return described | ({"path": [asdict(step) for step in result.path]} if trace else {})


def line_records(lines: Iterable[str], as_json: bool, trace: bool) -> Iterator[Record]:
    def render(result: Result) -> str:
        return _json_line(describe(result, trace)) if as_json else result.text + "\n"

    return (Record(line, render) for line in lines)


def table_records(path: Path, column: str, encoding: str, as_json: bool) -> Iterator[Record]:
    """Every row as it was, with one more field. `as_json` turns a CSV or TSV file into JSONL."""
    if path.suffix.lower() == ".jsonl":
        return _json_records(path, column, encoding)
    return _delimited_records(path, column, encoding, as_json)


def _json_records(path: Path, column: str, encoding: str) -> Iterator[Record]:
    for number, fields in tables.iter_records(path, encoding):
        found = tables.find_columns(list(fields), [[column]])
        if found is None:
            raise UsageError(f"{path}, line {number}: no field '{column}' among {list(fields)}")
        value = list(fields.values())[found[0]]
        if not isinstance(value, str | None):
            raise UsageError(f"{path}, line {number}: the field '{column}' is not text")
        yield Record(value or "", partial(_json_row, fields))


def _delimited_records(path: Path, column: str, encoding: str, as_json: bool) -> Iterator[Record]:
    lines = iter_lines(path, encoding)
    head = list(islice(lines, tables.HEADER_SEARCH_LINES))
    header = tables.find_header(head, [[column]])
    if header is None:
        first = next((line for line in head if line.strip()), "")
        raise UsageError(f"{path} has no column '{column}'; it starts with {first[:100]!r}")
    start, delimiter, [index] = header
    if path.suffix.lower() == ".tsv" and "," not in head[start] and ";" not in head[start]:
        delimiter = "\t"
    body: Iterator[str] = chain(head[start:], lines)
    rows: Iterator[tuple[list[str], list[str]]]
    bare = tables.has_bare_quotes(head[start], delimiter)
    join = "\t".join if bare else partial(_quoted, delimiter)
    if bare:  # Cells are written back as they were read, quoted or not.
        body, copy = tee(body)
        rows = zip(
            tables.split_rows(body, "\t", path, bare), (c.split("\t") for c in copy), strict=True
        )
    else:
        rows = ((row, row) for row in tables.split_rows(body, delimiter, path, bare))
    names, written = next(rows)
    if not as_json:
        yield from (_verbatim(line + "\n") for line in head[:start])
        yield _verbatim(join([*written, _free_name(names)]) + "\n")
    for number, (row, written) in enumerate(rows, start=start + 2):
        tables.check_width(row, len(names), f"{path}, row {number}")
        row, written = ([*cells, *[""] * len(names)][: len(names)] for cells in (row, written))
        if not as_json:
            yield Record(row[index], partial(_delimited_row, written, join))
        elif any(cell.strip() for cell in row):
            yield Record(row[index], partial(_json_row, dict(zip(names, row, strict=True))))


def _verbatim(text: str) -> Record:
    return Record("", lambda _: text)


def _free_name(taken: Iterable[str]) -> str:
    name, used = ADDED_COLUMN, set(taken)
    while used & {name, *(f"{name}_{key}" for key in _NOTES)}:
        name += "_new"
    return name


def _json_row(fields: dict[str, Any], result: Result) -> str:
    name, described = _free_name(fields), describe(result, trace=False)
    notes = {f"{name}_{key}": described[key] for key in _NOTES if described.get(key)}
    return _json_line({**fields, name: result.text, **notes})


def _json_line(fields: dict[str, Any]) -> str:
    return json.dumps(fields, ensure_ascii=False) + "\n"


def _delimited_row(cells: Sequence[str], join: Callable[[list[str]], str], result: Result) -> str:
    """A leading apostrophe makes a spreadsheet show a cell instead of running it."""
    risky = result.text.lstrip().lstrip('"').startswith(_FORMULA_STARTS)
    return join([*cells, "'" + result.text if risky else result.text]) + "\n"


def _quoted(delimiter: str, cells: Sequence[str]) -> str:
    buffer = io.StringIO()
    quoting: Any = csv.QUOTE_ALL if delimiter == "\t" else csv.QUOTE_MINIMAL
    csv.writer(buffer, delimiter=delimiter, quoting=quoting, lineterminator="\n").writerow(cells)
    return buffer.getvalue().removesuffix("\n")
