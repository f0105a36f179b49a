"""Plain text as a document: a block for each line, or for each hard-wrapped paragraph."""

import re
from collections.abc import Iterator

from grs_rl.documents.blocks import Block, Piece
from grs_rl.documents.headings import MARKED_LINE, is_item, marker_length
from grs_rl.documents.plain_text import in_context

_LINE = re.compile(r"\ufeff?([^\r\n]*)(?:\r\n?|\n|\Z)")
_ROOM = 0.6
"""A line shorter than this share of the next one was ended by its writer, not by wrapping."""


def read_plain_text(source: str, unwrap: bool) -> list[Block]:
    paragraphs = list(_paragraphs(source, unwrap))
    lines = in_context(marker + "".join(p.text for p in pieces) for marker, pieces in paragraphs)
    pairs = zip(paragraphs, lines, strict=True)
    return [
        Block(tuple(pieces), line.heading, marker=marker)
        for (marker, pieces), line in pairs
        if pieces
    ]


def _paragraphs(source: str, unwrap: bool) -> Iterator[tuple[str, list[Piece]]]:
    """Each after its list marker. A blank line has no pieces."""
    pieces: list[Piece] = []
    previous = marker = ""
    for match in _LINE.finditer(source):
        line, indent = match[1].rstrip(), marker_length(match[1])
        start, end = match.start(1) + indent, match.start(1) + len(line)
        if unwrap and pieces and start < end and _continues(previous, line, indent):
            pieces.append(Piece(" ", pieces[-1].end, start))
        else:
            yield marker, pieces
            marker, pieces = line[:indent], []
        if start < end:
            pieces.append(Piece(source[start:end], start, end))
        previous = line
    yield marker, pieces


def _continues(previous: str, line: str, indent: int) -> bool:
    """No new item or quotation begins, and the line before was not a heading or a greeting."""
    marker, before = line[:indent], previous[: marker_length(previous)]
    if MARKED_LINE.match(line) or MARKED_LINE.match(previous):
        return False
    if is_item(line) or marker.count(">") != before.count(">"):
        return False
    return line[indent : indent + 1].islower() or len(previous) >= _ROOM * max(len(line), 50)
