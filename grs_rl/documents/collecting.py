"""Gather what a parser finds into blocks, as a reader would see them."""

import html
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from itertools import count

from grs_rl.documents.blocks import Block, Nest, Piece, Role
from grs_rl.documents.headings import reads_as_heading

_SPECIAL = r"\s{2,}|[^\S ]|\ufeff|^ | $"
_SPACES, _SPACES_AND_ENTITIES = re.compile(_SPECIAL), re.compile(rf"{_SPECIAL}|&#?\w{{1,32}};?")
_BASE = re.compile(r"(?:\d|\b[^\W\d]{1,2})$")
_MAX_NEST = 24


class Collector:
    """White space becomes single spaces, and entities become characters."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.blocks: list[Block] = []
        self.pieces: list[Piece] = []
        self.elements = count()
        self._numbers: Counter[tuple[Nest, str]] = Counter()

    def nested(self, outer: Nest, tag: str, first_item: int = 1) -> Nest:
        """The next container of its kind in `outer`."""
        if len(outer) >= _MAX_NEST:
            return outer
        self._numbers[outer, tag] += 1
        nest = (*outer, (tag, self._numbers[outer, tag]))
        if tag == "ol":
            self._numbers[nest, "li"] = first_item - 1
        return nest

    def spelled(
        self, start: int, end: int, inside: tuple[int, ...], role: Role, entities: bool = False
    ) -> None:
        """Text that stands in the source from `start` to `end`."""
        text, at = self.source[start:end], 0
        for match in (_SPACES_AND_ENTITIES if entities else _SPACES).finditer(text):
            seen = html.unescape(match[0])
            if len(seen) == 1 or seen.isspace():
                self.add(
                    Piece(text[at : match.start()], start + at, start + match.start(), inside, role)
                )
                self.add(Piece(seen, start + match.start(), start + match.end(), inside, role))
                at = match.end()
        self.add(Piece(text[at:], start + at, end, inside, role))

    def add(self, piece: Piece) -> None:
        if piece.text in ("", "\ufeff"):
            return
        if not piece.text.isspace():
            self.pieces.append(piece)
        elif self.pieces and not self.pieces[-1].text.isspace():
            self.pieces.append(replace(piece, text=" "))
        elif self.pieces:
            # To cut one of two spaces that markup parts would leave the other.
            self.pieces[-1] = replace(self.pieces[-1], role="locked")

    def opaque(self, text: str, start: int, inside: tuple[int, ...] = ()) -> None:
        self.add(Piece(" ".join(text.split()) or "…", start, start, inside, "opaque"))

    def line_break(self, at: int) -> None:
        if self.pieces and self.pieces[-1].text.isspace():
            self.pieces.pop()
        if self.pieces:
            self.pieces.append(Piece("\n", at, at, role="locked"))

    def mark(self) -> None:
        """The word before a footnote mark or a picture may change, but not go or move."""
        if self.pieces and (last := self.pieces[-1]).role == "prose" and last.text.strip():
            cut = last.end - 1 if len(last.text) > 1 else last.start
            rest = [replace(last, text=last.text[:-1], end=cut)] if len(last.text) > 1 else []
            held = Piece(last.text[-1], cut, last.end, (*last.inside, next(self.elements)))
            self.pieces[-1:] = [*rest, held]

    def takes_power(self) -> bool:
        """Whether raised text would be part of a formula or a date here, not a footnote mark."""
        return bool(_BASE.search("".join(piece.text[-3:] for piece in self.pieces[-3:])))

    def end_block(self, heading: bool, listed: bool, nest: Nest) -> None:
        pieces, self.pieces = self.pieces, []
        if pieces and pieces[-1].text.isspace():
            pieces.pop()
        for at, piece in enumerate(pieces):
            if piece.text == "\n" and pieces[at + 1].text[0].islower():
                pieces[at] = replace(piece, text=" ")
        if any(piece.role != "opaque" and re.search(r"\w", piece.text) for piece in pieces):
            text = "".join(piece.text for piece in pieces)
            heading = heading or reads_as_heading(text, listed)
            self.blocks.append(Block(tuple(pieces), heading, _escape, nest=nest))


def _escape(text: str) -> str:
    return html.escape(text, quote=False)


def code_points(data: bytes) -> Callable[[int], int]:
    """From an offset in UTF-8, as parsers give them, to one in the text."""
    continuations = [match.start() for match in re.finditer(rb"[\x80-\xbf]", data)]
    return lambda offset: offset - bisect_left(continuations, offset)
