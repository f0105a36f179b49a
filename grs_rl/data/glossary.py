"""Read a glossary: a table of terms to keep and to replace."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from grs_rl.data.delimited import find_columns
from grs_rl.data.pasted import legible
from grs_rl.data.tables import TextFile
from grs_rl.errors import UsageError

MAX_TERMS = 5000
MAX_CHARACTERS = 200

_BUNDLED = Path(__file__).with_name("plain_glossary.csv")
_COLUMNS = [["term"], ["replacement"]]


@dataclass(frozen=True)
class Glossary:
    keep: tuple[str, ...]
    replacements: Mapping[str, str]


def is_bundled(name: str) -> bool:
    return name.lower() == "plain"


def glossary_path(name: str) -> Path:
    return _BUNDLED if is_bundled(name) else Path(name).expanduser()


def read_glossary(name: str) -> Glossary:
    path = glossary_path(name)
    found: dict[str, tuple[str, str]] = {}
    for place, term, new in _rows(path):
        if not any(map(str.isalnum, term)):
            raise UsageError(f"{place}: no term with a letter or a digit")
        if max(len(term), len(new)) > MAX_CHARACTERS:
            raise UsageError(f"{place}: over the limit of {MAX_CHARACTERS} characters a cell")
        key = re.sub("[-‐‑]", " ", term if term.isupper() else term.lower()).replace("’", "'")
        if found.setdefault(key, (term, new))[1].lower() != new.lower():
            raise UsageError(f"{place}: '{term}' is listed above with another replacement")
        if len(found) > MAX_TERMS:
            raise UsageError(f"{path}: over the limit of {MAX_TERMS:,} terms")
    return Glossary(
        tuple(term for term, new in found.values() if new in ("", term)),
        {term: new for term, new in found.values() if new not in ("", term)},
    )


def _rows(path: Path) -> Iterator[tuple[str, str, str]]:
    """A term to keep may stand alone on its line, without the comma."""
    try:
        file = TextFile(path)
        if (header := file.header(_COLUMNS)) is None:
            raise UsageError(f"{path}: expected a header with 'term' and 'replacement'")
        layout, columns = header[0], find_columns(header[1], _COLUMNS) or []
        for number, row in enumerate(layout.rows(file.raw_lines, path), start=layout.start + 1):
            if len(row.cells) == 1 and re.search(r"\w *[;\t] *\w", row.cells[0]):
                raise UsageError(f"{path}, row {number}: its separator is not the header's")
            term, new = (_visible(layout.padded(row.cells)[at]) for at in columns)
            if number > layout.start + 1 and (term or new):
                yield f"{path}, row {number}", term, new
    except UsageError as error:
        if isinstance(error.__context__, UnicodeError):  # --encoding is for the input alone.
            raise UsageError(f"{path} is not UTF-8 text; save it as CSV UTF-8") from None
        raise


def _visible(cell: str) -> str:
    """Text pasted from a page brings soft hyphens, ligatures and zero-width spaces along."""
    return " ".join("".join(c for c in legible(cell) if c.isprintable() or c.isspace()).split())
