"""Sources, outputs and references, which must align text by text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from grs_rl.data.delimited import find_columns
from grs_rl.data.tables import TextFile
from grs_rl.errors import UsageError

ADDED_COLUMN = "simplified"
"""What `simplify` adds to a table, with "_new" after it as often as it takes to be free."""
FORMULA = re.compile(r'\s*"*[=+@-]')
"""A spreadsheet runs a cell that starts so, unless an apostrophe comes first."""

_ADDED = [ADDED_COLUMN + "_new" * times for times in range(4, -1, -1)]
_SOURCES = ["source", "text", "sentence"]
_OUTPUTS = [*_ADDED, "output"]
_BESIDE_TEXT = {"", "id", "index", "line", "source", "edits", "path"}
_BESIDE_TEXT |= {"skipped", "rejected", "taken_back", "alternatives"}
"""Beside any other column, one called "text" may well hold the sources."""

Texts = list[str | None]
"""None stands for a table's blank row."""


@dataclass(frozen=True)
class Reader:
    encoding: str = "utf-8"
    source_column: str | None = None
    output_column: str | None = None
    ref_column: str | None = None

    def sources(self, path: Path) -> list[str]:
        file = TextFile(path, self.encoding)
        if file.is_table and not self.source_column:
            _check_one_source(file)
        found = _texts(file, self.source_column, _SOURCES, "--source-column")
        if texts := _trimmed([text for text in found if text is not None], 0):
            return texts
        raise UsageError(f"{path} is empty")

    def outputs(self, path: Path, count: int, origin: str) -> list[str]:
        """One for each of the `count` sources in `origin`."""
        texts = self._rewrites(path, self.output_column, _OUTPUTS, "--output-column")
        return _counted(texts, path, count, origin)

    def references(self, path: Path, count: int, origin: str) -> list[str]:
        texts = self._rewrites(path, self.ref_column, ["reference"], "--ref-column")
        return _counted(texts, path, count, origin)

    def _rewrites(self, path: Path, column: str | None, usual: list[str], flag: str) -> Texts:
        """One flag serves several files, and some of those may be plain."""
        file = TextFile(path, self.encoding)
        headings = {heading.strip().lower() for heading in file.headings([["text"]])}
        usual = [*usual, "text"] if headings - _BESIDE_TEXT == {"text"} else usual
        is_plain = not (file.is_table or (column and file.headings([[column]])))
        return _texts(file, None if is_plain else column, usual, flag)


def _check_one_source(file: TextFile) -> None:
    """In `simplify`'s own records, "text" is the output. Elsewhere, "source" may be a publisher."""
    headings = file.headings([_SOURCES])
    present = [name for name in _SOURCES if find_columns(headings, [[name]])]
    is_own = file.is_json and headings[:2] == ["source", "text"] and ADDED_COLUMN not in headings
    if len(present) > 1 and not is_own:
        both = " and ".join(f"'{name}'" for name in present)
        raise UsageError(f"{file.path} has {both}: name the sources with --source-column")


def _texts(file: TextFile, column: str | None, usual: Sequence[str], flag: str) -> Texts:
    names = [[column] if column else usual]
    headings = file.headings(names) if column or file.is_table else []
    if not headings:
        if column or (file.is_table and file.has_columns()):
            wanted = column or next(name for name in usual if name not in _ADDED[:-1])
            raise UsageError(f"{file.path} has no column '{wanted}'; name one with {flag}")
        return list(file.lines())
    [index] = find_columns(headings, names) or []
    is_escaped = headings[index] in _ADDED and not file.is_json

    def text(place: str, value: object) -> str:
        if not isinstance(value, str | None):
            raise UsageError(f"{file.path}, {place}: the field '{headings[index]}' is not text")
        line = re.sub(r"[\r\n]", " ", value or "")
        return line[1:] if is_escaped and line[:1] == "'" and FORMULA.match(line, 1) else line

    return [text(place, *values) if values else None for place, values in file.cells(names)]


def _counted(found: Texts, path: Path, count: int, origin: str) -> list[str]:
    """Blank rows are no texts, unless the count needs them."""
    texts = _trimmed([text for text in found if text is not None], count)
    if len(texts) < count:
        texts = _trimmed([text or "" for text in found], count)
    if len(texts) != count:
        raise UsageError(f"{path} has {len(texts)} lines, but {origin} has {count}")
    return texts


def _trimmed(texts: list[str], least: int) -> list[str]:
    """Without extra blank last lines."""
    while len(texts) > least and not texts[-1].strip():
        texts.pop()
    return texts
