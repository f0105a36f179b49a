"""Sentences from raw prose, in a text file or in one column of a table."""

from collections.abc import Iterator
from pathlib import Path

from grs_rl.data.tables import TABLE_SUFFIXES, read_columns
from grs_rl.files import iter_lines
from rewards.text import sentences


def iter_sentences(path: Path | None, column: str | None, encoding: str) -> Iterator[str]:
    if path is not None and (column or path.suffix.lower() in TABLE_SUFFIXES):
        names = [column] if column else ["text", "sentence", "source"]
        cells = (cell for [cell] in read_columns(path, [names], encoding))
        lines = (line for cell in cells for line in cell.splitlines())
    else:
        lines = (line for line in iter_lines(path, encoding))
    for line in lines:
        yield from sentences(line)
