"""The one reader of users' files: plain lines, CSV, TSV and JSONL, as people save them."""

import json
import logging
import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import chain, islice
from pathlib import Path
from typing import Any

from grs_rl.data.delimited import Layout, Names, find_body, find_columns, find_header
from grs_rl.errors import UsageError
from grs_rl.storage.files import iter_lines, without_ending

logger = logging.getLogger(__name__)

_HEAD_LINES = 50
_HEADING = r"\"?[\w#/()-]*+(?: [\w#/()-]++){0,2}\"?"
_HEADER = re.compile(rf"{_HEADING}(?:[\t,;|] ?{_HEADING})*+")


def named_as_table(path: Path) -> bool:
    return path.suffix.lower() in (".csv", ".tsv", ".jsonl")


class TextFile:
    """Its first lines tell what it is. It can be read through once, so a pipe will do."""

    def __init__(self, path: Path, encoding: str = "utf-8") -> None:
        self.path, lines = path, iter_lines(path, encoding, endings=True)
        self.head = list(islice(lines, _HEAD_LINES))
        self.raw_lines = chain(self.head, lines)
        self._suffix, self._filled = path.suffix.lower(), list(filter(str.strip, self.head))
        objects = bool(self._filled) and all(map(_json_object, self._filled))
        self.is_json = self._suffix == ".jsonl" or objects
        self.is_table = self.is_json or named_as_table(path)

    def lines(self) -> Iterator[str]:
        return map(without_ending, self.raw_lines)

    def objects(self) -> Iterator[tuple[int, str, dict[str, Any]]]:
        """Each JSONL record, after its line's number and text."""
        for number, line in enumerate(self.lines(), start=1):
            if line.strip():
                if (record := _json_object(line)) is None:
                    raise UsageError(f"{self.path}, line {number}: not a JSON object")
                yield number, line, record

    def header(self, names: Names) -> tuple[Layout, list[str]] | None:
        return find_header(self.head, names, usual="\t" if self._suffix == ".tsv" else ",")

    def headings(self, names: Names) -> list[str]:
        """All of them, if the wanted ones are among them."""
        if self.is_json:
            keys = list(_json_object("".join(self._filled[:1])) or ())
            return keys if find_columns(keys, names) is not None else []
        return header[1] if (header := self.header(names)) else []

    def has_columns(self) -> bool:
        """Sentences hold commas too, but not equally many each, and none looks like a header."""
        body, first = find_body(self.head), "".join(self._filled[:1]).strip()
        return (
            self.is_json
            or bool(_HEADER.fullmatch(first))
            or bool(body and body[1] == len(self._filled))
        )

    def cells(self, names: Names) -> Iterator[tuple[str, list[Any]]]:
        """Each row's place and wanted values. Without a header, columns are taken in order.

        A blank row has no values.
        """
        wanted = " and ".join(f"'{options[0]}'" for options in names)
        if self.is_json:
            for number, _, record in self.objects():
                if (found := find_columns(list(record), names)) is None:
                    raise UsageError(f"{self.path}, line {number}: expected the fields {wanted}")
                yield f"line {number}", [list(record.values())[at] for at in found]
            return
        layout, columns, headers = self._columns(names, wanted)
        rows = enumerate(layout.rows(self.raw_lines, self.path), start=layout.start + 1)
        for number, row in islice(rows, headers, None):
            if not any(cell.strip() for cell in row.cells):
                yield f"row {number}", []
                continue
            if len(row.cells) <= max(columns):
                place = f"{self.path}, row {number}"
                raise UsageError(f"{place}: expected {wanted}, found too few columns")
            yield f"row {number}", [row.cells[at] for at in columns]

    def columns(self, names: Names) -> Iterator[list[str]]:
        """Rows to learn from. One that lacks a text is counted and left out; a label is no text."""
        texts, left_out = [options[0] != "label" for options in names], []
        for place, values in ((place, values) for place, values in self.cells(names) if values):
            own = (value for value, is_text in zip(values, texts, strict=True) if is_text)
            if all(isinstance(value, str) and value.strip() for value in own):
                yield [str(value).strip() for value in values]
            else:
                left_out.append(place)
        if left_out:
            message = "%s: left out %d row(s) without text, from %s on"
            logger.warning(message, self.path, len(left_out), left_out[0])

    def _columns(self, names: Names, wanted: str) -> tuple[Layout, list[int], int]:
        """The layout, where the wanted columns stand, and the number of header rows."""
        if header := self.header(names):
            return header[0], find_columns(header[1], names) or [], 1
        if len(names) > 1 and (body := find_body(self.head)):
            layout = body[0]
            # CoLA's own files have no header: source, label, notation, sentence.
            is_cola = layout.width == 4 and re.match(r"[^\t]*\t[01]\t", self.head[layout.start])
            if is_cola and [options[0] for options in names[1:]] == ["label"]:
                return layout, [3, 1], 0
            if layout.width == len(names):
                return layout, list(range(layout.width)), 0
        raise UsageError(f"{self.path}: expected a header with {wanted}")


def read_columns(path: Path, names: Names, encoding: str = "utf-8") -> Iterator[list[str]]:
    return TextFile(path, encoding).columns(names)


def _json_object(line: str) -> dict[str, Any] | None:
    try:
        record = json.loads(line, parse_int=Decimal)  # Python refuses very long whole numbers.
    except (ValueError, RecursionError):
        return None
    return record if isinstance(record, dict) else None
