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
_OUTPUTS = [*_ADDED, "output", "text"]
_REFERENCES = ["reference", *reversed(_ADDED), "text"]


@dataclass(frozen=True)
class Reader:
    encoding: str = "utf-8"
    source_column: str | None = None
    output_column: str | None = None

    def sources(self, path: Path) -> list[str]:
        file = TextFile(path, self.encoding)
        if file.is_table and not self.source_column:
            _check_one_source(file)
        texts = _texts(file, self.source_column, _SOURCES, "name one with --source-column")
        while texts and not texts[-1].strip():
            texts.pop()
        if not texts:
            raise UsageError(f"{path} is empty")
        return texts

    def outputs(self, path: Path, count: int, origin: str) -> list[str]:
        """One for each of the `count` sources in `origin`."""
        file, advice = TextFile(path, self.encoding), "name one with --output-column"
        column = self.output_column if file.is_table or file.has_columns() else None
        return _counted(_texts(file, column, _OUTPUTS, advice), path, count, origin)

    def references(self, path: Path, count: int, origin: str) -> list[str]:
        texts = _texts(TextFile(path, self.encoding), None, _REFERENCES, "rename one")
        return _counted(texts, path, count, origin)


def _check_one_source(file: TextFile) -> None:
    """In `simplify`'s own records, "text" is the output. Elsewhere, "source" may be a publisher."""
    headings = file.headings([_SOURCES])
    present = [name for name in _SOURCES if find_columns(headings, [[name]])]
    is_own = file.is_json and headings[:2] == ["source", "text"] and ADDED_COLUMN not in headings
    if len(present) > 1 and not is_own:
        both = " and ".join(f"'{name}'" for name in present)
        raise UsageError(f"{file.path} has {both}: name the sources with --source-column")


def _texts(file: TextFile, column: str | None, usual: Sequence[str], advice: str) -> list[str]:
    names = [[column] if column else usual]
    headings = file.headings(names) if column or file.is_table else []
    if not headings:
        if column or (file.is_table and file.has_columns()):
            wanted = " or ".join(f"'{name}'" for name in names[0] if name not in _ADDED[:-1])
            raise UsageError(f"{file.path} has no column {wanted or repr(column)}; {advice}")
        return list(file.lines())
    [index] = find_columns(headings, names) or []
    escaped, texts = headings[index] in _ADDED and not file.is_json, []
    for place, [value] in file.cells(names):
        if not isinstance(value, str | None):
            raise UsageError(f"{file.path}, {place}: the field '{headings[index]}' is not text")
        text = re.sub(r"[\r\n]", " ", value or "")
        texts.append(text[1:] if escaped and text[:1] == "'" and FORMULA.match(text, 1) else text)
    return texts


def _counted(texts: list[str], path: Path, count: int, origin: str) -> list[str]:
    """Extra blank last lines are fine."""
    while len(texts) > count and not texts[-1].strip():
        texts.pop()
    if len(texts) != count:
        raise UsageError(f"{path} has {len(texts)} lines, but {origin} has {count}")
    return texts
