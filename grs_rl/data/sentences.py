"""Sentences from raw prose, in a text file or in one column of a table."""

from collections.abc import Iterator
from pathlib import Path

from grs_rl.data.pasted import legible
from grs_rl.data.tables import TextFile
from rewards.text import segments


def iter_sentences(path: Path, column: str | None, encoding: str) -> Iterator[str]:
    file = TextFile(path, encoding)
    lines = file.lines()
    if column or file.is_table:
        rows = file.columns([[column] if column else ["text", "sentence", "source"]])
        lines = (line for [cell] in rows for line in cell.splitlines())
    for line in lines:
        yield from filter(None, map(str.strip, segments(legible(line))))
