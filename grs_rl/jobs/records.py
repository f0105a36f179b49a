"""Units of input, each knowing how to be written again with its result."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from typing import Any

from grs_rl.data.delimited import Layout, Row, find_columns
from grs_rl.data.parallel import ADDED_COLUMN, FORMULA
from grs_rl.data.tables import TextFile
from grs_rl.errors import UsageError
from grs_rl.storage.files import has_bom, without_ending
from grs_rl.storage.stored import to_json
from grs_rl.systems.result import Result

_NOTES = ("edits", "skipped", "rejected", "taken_back", "alternatives")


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
    if trace and result.why:
        described["why"] = list(map(asdict, result.why))
    return described | ({"path": [asdict(step) for step in result.path]} if trace else {})


def text_line(result: Result) -> str:
    return result.text + "\n"


def json_line(result: Result, trace: bool) -> str:
    return _json(describe(result, trace)) + "\n"


def table_records(file: TextFile, column: str, as_json: bool) -> Iterator[Record]:
    """Every row as it was, with one more field. `as_json` turns a CSV or TSV file into JSONL."""
    return _json_records(file, column) if file.is_json else _row_records(file, column, as_json)


def _json_records(file: TextFile, column: str) -> Iterator[Record]:
    for number, line, fields in file.objects():
        place, found = f"{file.path}, line {number}", find_columns(list(fields), [[column]])
        if found is None:
            raise UsageError(f"{place}: no field '{column}' among {list(fields)}")
        value = list(fields.values())[found[0]]
        if not isinstance(value, str | None):
            raise UsageError(f"{place}: the field '{column}' is not text")
        yield Record(value or "", partial(_json_row, line, _free_name(fields)))


def _row_records(file: TextFile, column: str, as_json: bool) -> Iterator[Record]:
    header = file.header([[column]])
    if header is None:
        first = without_ending(next(filter(str.strip, file.head), ""))
        raise UsageError(f"{file.path} has no column '{column}'; it starts with {first[:100]!r}")
    layout, names = header
    [index], keys = find_columns(names, [[column]]) or [], _distinct(names)
    rows, added = layout.rows(file.raw_lines, file.path), _free_name(keys)
    heading = layout.line(next(rows), added, like=index)
    if not as_json:
        title = "".join(without_ending(line) + "\n" for line in file.head[: layout.start])
        yield Record("", lambda _: "\ufeff" * has_bom(file.path) + title + heading)
    for row in rows:
        cells = layout.padded(row.cells)
        if not as_json:
            yield Record(cells[index], partial(_delimited_row, layout, row, index))
        elif any(cell.strip() for cell in cells):
            line = _json(dict(zip(keys, cells, strict=True)))
            yield Record(cells[index], partial(_json_row, line, added))


def _distinct(headings: Sequence[str]) -> list[str]:
    """A heading that comes again, an empty one too, gets a number."""
    keys: dict[str, None] = {}
    for heading in headings:
        key, number = heading, 1
        while key in keys or (number > 1 and key in headings):
            number += 1
            key = f"{heading}_{number}"
        keys[key] = None
    return list(keys)


def _free_name(taken: Iterable[str]) -> str:
    name, used = ADDED_COLUMN, set(taken)
    while used & {name, *(f"{name}_{key}" for key in _NOTES)}:
        name += "_new"
    return name


def _json_row(line: str, name: str, result: Result) -> str:
    """The line is extended, not written afresh, since parsing rounds numbers and merges keys."""
    described = describe(result, trace=False)
    notes = {f"{name}_{key}": described[key] for key in _NOTES if described.get(key)}
    added = _json({name: result.text, **notes})
    return f"{line.rstrip().removesuffix('}')}, {added.removeprefix('{')}\n"


def _json(fields: dict[str, Any]) -> str:
    return to_json(fields, ensure_ascii=False)


def _delimited_row(layout: Layout, row: Row, index: int, result: Result) -> str:
    return layout.line(row, "'" * bool(FORMULA.match(result.text)) + result.text, like=index)
