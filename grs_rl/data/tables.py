"""Read CSV, TSV and JSONL files as people save them."""

import csv
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any

from grs_rl.errors import UsageError
from grs_rl.files import MAX_LINE_CHARACTERS, iter_lines

TABLE_SUFFIXES = (".csv", ".tsv", ".jsonl")
HEADER_SEARCH_LINES = 50
_DELIMITERS = "\t;,|"
_QUOTED_BY_A_SPREADSHEET = re.compile(r'"((?:[^"]*"")+[^"]*)"')
_QUOTED_HEADER = re.compile(r'"[\w .-]*"(?:\t"[\w .-]*")*')

csv.field_size_limit(MAX_LINE_CHARACTERS)


def read_columns(
    path: Path, names: Sequence[Sequence[str]], encoding: str = "utf-8"
) -> Iterator[list[str]]:
    """Stream some columns of a table; `names` lists the accepted headings of each.

    A file with no such header is read by position, if it has just that many columns.
    """
    wanted = " and ".join(f"'{options[0]}'" for options in names)
    if path.suffix.lower() == ".jsonl":
        for number, record in iter_records(path, encoding):
            found = find_columns(list(record), names)
            if found is None:
                raise UsageError(f"{path}, line {number}: expected the fields {wanted}")
            values = list(record.values())
            yield ["" if values[index] is None else str(values[index]) for index in found]
        return

    lines = iter_lines(path, encoding)
    head = list(islice(lines, HEADER_SEARCH_LINES))
    if header := find_header(head, names):
        start, delimiter, columns = header[0] + 1, header[1], header[2]
        bare = has_bare_quotes(head[header[0]], delimiter)
        width = len(next(split_rows([head[header[0]]], delimiter, path, bare)))
    else:
        start, delimiter, width = _find_body(head)
        bare = delimiter == "\t"
        columns = [3, 1] if _is_cola(head[start:], width, names) else list(range(width))
        if len(columns) != len(names) or len(names) == 1:
            raise UsageError(f"{path}: expected a header with {wanted}")
    rows = split_rows(chain(head[start:], lines), delimiter, path, bare)
    for number, row in enumerate(rows, start=start + 1):
        if not any(cell.strip() for cell in row):
            continue
        if len(row) <= max(columns):
            raise UsageError(f"{path}, row {number}: expected {wanted}, found too few columns")
        check_width(row, width, f"{path}, row {number}")
        yield [row[index].strip() for index in columns]


def iter_records(path: Path, encoding: str) -> Iterator[tuple[int, dict[str, Any]]]:
    """The objects of a JSONL file with their line numbers."""
    for number, line in enumerate(iter_lines(path, encoding), start=1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
        except (ValueError, RecursionError):
            record = None
        if not isinstance(record, dict):
            raise UsageError(f"{path}, line {number}: not a JSON object")
        yield number, record


def find_columns(header: Sequence[str], names: Sequence[Sequence[str]]) -> list[int] | None:
    """Where each wanted column stands, in any letter case; None if one is missing."""
    cells = [cell.strip() for cell in header]
    folded = [cell.casefold() for cell in cells]
    found = []
    for options in names:
        matches = [cells.index(name) for name in options if name in cells]
        matches += [folded.index(name.casefold()) for name in options if name.casefold() in folded]
        if not matches:
            return None
        found.append(matches[0])
    return found


def find_header(
    head: Sequence[str], names: Sequence[Sequence[str]]
) -> tuple[int, str, list[int]] | None:
    """The line index, delimiter and column positions of the first row that has every name."""
    for index, line in enumerate(head):
        # The comma comes first, so that a one-column table is read with CSV's quoting.
        for delimiter in ",\t;|":
            columns = find_columns(next(csv.reader([line], delimiter=delimiter)), names)
            if columns is not None:
                return index, delimiter, columns
    return None


def has_bare_quotes(first_line: str, delimiter: str) -> bool:
    """Tab-separated corpora leave quotes bare, unless they quote even their header, as R does."""
    return delimiter == "\t" and not _QUOTED_HEADER.fullmatch(first_line)


def split_rows(
    lines: Iterable[str], delimiter: str, origin: Path, bare: bool
) -> Iterator[list[str]]:
    if bare:
        yield from ([_unquote(cell) for cell in line.split("\t")] for line in lines)
        return
    reader = csv.reader((line + "\n" for line in lines), delimiter=delimiter, strict=True)
    try:
        yield from reader
    except csv.Error as error:
        raise UsageError(f"{origin}: broken quoting near row {reader.line_num}: {error}") from None


def check_width(row: Sequence[str], width: int, place: str) -> None:
    if any(cell.strip() for cell in row[width:]):
        raise UsageError(f"{place}: more cells than the table has columns; is a quote missing?")
    if len(row) < width and sum(cell.count('"') for cell in row) % 2:
        raise UsageError(
            f"{place}: a quoted cell seems to hold a line break; save the table as CSV"
        )


def _unquote(cell: str) -> str:
    match = _QUOTED_BY_A_SPREADSHEET.fullmatch(cell)
    return match[1].replace('""', '"') if match else cell


def _find_body(head: Sequence[str]) -> tuple[int, str, int]:
    """The first data line, delimiter and width on which most lines of a headless table agree."""
    best, agreeing = (0, "\t", 1), 0
    for delimiter in _DELIMITERS:
        lines = [line.replace('"', "") for line in head] if delimiter == "\t" else head
        rows = (next(csv.reader([line], delimiter=delimiter)) for line in lines)
        widths = [len(row) for row in rows]
        for width, count in Counter(width for width in widths if width > 1).most_common(1):
            if count > agreeing:
                best, agreeing = (widths.index(width), delimiter, width), count
    return best


def _is_cola(body: Sequence[str], width: int, names: Sequence[Sequence[str]]) -> bool:
    """CoLA's own files have no header: source, label, notation, sentence."""
    return width == 4 and names[-1][0] == "label" and bool(re.match(r"[^\t]*\t[01]\t", body[0]))
