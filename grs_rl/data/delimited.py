"""Find the header, the separator and the quoting of a CSV or TSV file, and split its rows."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, tee
from pathlib import Path
from typing import Any

from grs_rl.errors import UsageError
from grs_rl.storage.files import MAX_LINE_CHARACTERS, without_ending

Names = Sequence[Sequence[str]]
"""For each wanted column, the headings that it may have, best first."""

_OPEN = re.compile(r'"(?:[^"]|"")*+')
_QUOTED = re.compile(rf'{_OPEN.pattern}"')
_TAB_CELL = re.compile(rf"(?:^|\t)({_QUOTED.pattern}(?=\t|\Z)|[^\t]*)")
_QUOTED_HEADER = re.compile(r'"[\w .-]*"(?:\t"[\w .-]*")*')
_MOST_LINES_A_ROW = 200

csv.field_size_limit(MAX_LINE_CHARACTERS)


@dataclass(frozen=True)
class Row:
    cells: list[str]
    written: list[str]
    """The cells as `Layout.line` takes them back."""


@dataclass(frozen=True)
class Layout:
    start: int
    """The line index of the first row, which is the header if there is one."""
    delimiter: str
    width: int
    loose: bool
    """Tab-separated corpora leave quotes bare, and spreadsheets quote only some cells."""
    has_bare_quotes: bool

    @classmethod
    def of(cls, head: Sequence[str], start: int, delimiter: str, width: int) -> "Layout":
        """R quotes even the header, and its files then follow CSV's rules."""
        lines = head[start:]
        loose = delimiter == "\t" and not _QUOTED_HEADER.fullmatch(without_ending(lines[0]))
        cells = (cell for row in _tab_rows(lines, width) for cell in row) if loose else ()
        bare = any('"' in cell and not _QUOTED.fullmatch(cell) for cell in cells)
        return cls(start, delimiter, width, loose, bare)

    def rows(self, lines: Iterable[str], origin: Path) -> Iterator[Row]:
        """`lines` are the whole file's, with their endings. A row may be short, but never long."""
        for number, row in enumerate(self._split(islice(lines, self.start, None), origin), start=1):
            if any(cell.strip() for cell in row.cells[self.width :]):
                raise UsageError(
                    f"{origin}, row {self.start + number}: "
                    "more cells than the table has columns; is a quote missing?"
                )
            yield Row(row.cells[: self.width], row.written[: self.width])

    def line(self, row: Row, added: str, like: int) -> str:
        """The row at full width with one more cell, which stays bare if the cell `like` is."""
        written = self.padded(row.written)
        if self.loose:
            was_quoted = written[like] != self.padded(row.cells)[like]
            quoted = '"' + added.replace('"', '""') + '"'
            needs_quotes = was_quoted and self._unquoted(quoted) == added
            return "\t".join([*written, quoted if needs_quotes else added]) + "\n"
        buffer = io.StringIO()
        quoting: Any = csv.QUOTE_ALL if self.delimiter == "\t" else csv.QUOTE_MINIMAL
        csv.writer(buffer, delimiter=self.delimiter, quoting=quoting).writerow([*written, added])
        return without_ending(buffer.getvalue()) + "\n"

    def padded(self, cells: Sequence[str]) -> list[str]:
        return [*cells, *[""] * (self.width - len(cells))]

    def _split(self, lines: Iterable[str], origin: Path) -> Iterator[Row]:
        if self.loose:
            for written in _tab_rows(lines, self.width):
                yield Row(list(map(self._unquoted, written)), written)
            return
        reader = csv.reader(lines, delimiter=self.delimiter, strict=True)
        try:
            yield from (Row(cells, cells) for cells in reader)
        except csv.Error as error:
            place = f"{origin}: broken quoting near row {self.start + reader.line_num}"
            raise UsageError(f"{place}: {error}") from None

    def _unquoted(self, cell: str) -> str:
        """Quotes for which a spreadsheet had no reason are the text's own."""
        reasons = '"\t\r\n' if self.has_bare_quotes else '"\t\r\n,;'
        quoted = _QUOTED.fullmatch(cell) and set(reasons).intersection(cell[1:-1])
        return cell[1:-1].replace('""', '"') if quoted else cell


def find_columns(header: Sequence[str], names: Names) -> list[int] | None:
    """Where each wanted column stands, in any letter case and spacing; None if one is missing."""
    exact = [" ".join(cell.split()) for cell in header]
    folded = [cell.casefold() for cell in exact]
    found = []
    for options in ([" ".join(name.split()) for name in own] for own in names):
        matches = [
            exact.index(name) if name in exact else folded.index(name.casefold())
            for name in options
            if name.casefold() in folded
        ]
        if not matches:
            return None
        found.append(matches[0])
    return found


def find_header(head: Sequence[str], names: Names, usual: str) -> tuple[Layout, list[str]] | None:
    """The first row that has every name. A lone column gets the `usual` separator."""
    for start in range(len(head)):
        for delimiter in dict.fromkeys(usual + ",\t;|"):
            try:
                header = next(csv.reader(head[start:], delimiter=delimiter))
            except csv.Error:  # A title that opens a quotation and never closes it.
                continue
            if find_columns(header, names) is not None:
                return Layout.of(head, start, delimiter, len(header)), header
    return None


def find_body(head: Sequence[str]) -> tuple[Layout, int] | None:
    """The layout on which most lines of a table without a header agree, and how many do."""
    best, agreeing = None, 0
    for delimiter in "\t;,|":
        lines = [line.replace('"', "") for line in head] if delimiter == "\t" else head
        widths = [len(next(csv.reader([line], delimiter=delimiter))) for line in lines]
        for width, count in Counter(width for width in widths if width > 1).most_common(1):
            if count > agreeing:
                best, agreeing = Layout.of(head, widths.index(width), delimiter, width), count
    return (best, agreeing) if best else None


def _tab_rows(lines: Iterable[str], width: int) -> Iterator[list[str]]:
    """Each row's cells as they are written, quotes included."""
    rest = iter(lines)
    while (line := next(rest, None)) is not None:
        cells = without_ending(line).split("\t")
        if len(cells) > width:
            cells = _TAB_CELL.findall(without_ending(line))
        if _OPEN.fullmatch(cells[-1]):
            rest, ahead = tee(rest)
            if whole := _continued(line, ahead, width):
                cells, rest = whole, ahead
        yield cells


def _continued(text: str, ahead: Iterator[str], width: int) -> list[str] | None:
    """A row with line breaks in its quoted cells. In a corpus, the next line makes it too wide."""
    for line in islice(ahead, _MOST_LINES_A_ROW):
        text += line
        if text.count("\t") >= width:
            break
        cells: list[str] = _TAB_CELL.findall(without_ending(text))
        broken = (cell for cell in cells if "\n" in cell or "\r" in cell)
        if all(map(_QUOTED.fullmatch, broken)) and not _OPEN.fullmatch(cells[-1]):
            return cells
    return None
