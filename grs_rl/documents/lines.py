"""Plain text as a document: a block for each line, or for each hard-wrapped paragraph."""

import re
from collections.abc import Iterator

from grs_rl.documents.blocks import Block, Piece
from grs_rl.documents.plain_text import MARKED_LINE, marker_length, reads_as_heading

_LINE = re.compile(r"\ufeff?([^\r\n]*)(?:\r\n?|\n|\Z)")
_RULE = re.compile(r"\s*([-=_*~])(?:\s*\1){2,}\s*")
_ROOM = 0.6
"""A line shorter than this share of the next one was ended by its writer, not by wrapping."""


def read_plain_text(source: str, unwrap: bool) -> list[Block]:
    blocks = []
    for pieces, marked in _paragraphs(source, unwrap):
        text = "".join(piece.text for piece in pieces)
        blocks.append(Block(tuple(pieces), heading=marked or reads_as_heading(text)))
    return blocks


def _paragraphs(source: str, unwrap: bool) -> Iterator[tuple[list[Piece], bool]]:
    pieces: list[Piece] = []
    previous, was_marked = "", False
    for match in _LINE.finditer(source):
        line, indent = match[1].rstrip(), marker_length(match[1])
        start, end = match.start(1) + indent, match.start(1) + len(line)
        marked = bool(MARKED_LINE.match(line) or _RULE.fullmatch(line))
        joins = unwrap and not (marked or was_marked) and _continues(previous, line, indent)
        if pieces and joins and start < end:
            pieces.append(Piece(" ", pieces[-1].end, start))
        elif pieces:
            yield pieces, was_marked
            pieces = []
        if start < end:
            pieces.append(Piece(source[start:end], start, end))
        previous, was_marked = line, marked
    if pieces:
        yield pieces, was_marked


def _continues(previous: str, line: str, indent: int) -> bool:
    """No new item or quotation begins, and the line before was not a heading or a greeting."""
    marker, before = line[:indent], previous[: marker_length(previous)]
    if marker.strip("> \t") or marker.count(">") != before.count(">"):
        return False
    return line[indent : indent + 1].islower() or len(previous) >= _ROOM * max(len(line), 50)
