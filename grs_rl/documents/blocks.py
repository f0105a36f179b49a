"""A block of prose, and where each of its characters stands in the file."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, groupby, pairwise
from typing import Literal

from rewards.edits import Edit, Span
from rewards.text import WORD

Role = Literal["prose", "quoted", "locked", "opaque"]
"""The model reads quoted and locked text but cannot change it, and locked words are reported as
skipped. For opaque text it reads a stand-in."""
Nest = tuple[tuple[str, int], ...]
"""The lists, items, tables, rows, cells and quotations around a block, from the outermost.

Each has its tag in HTML, and its number among those of that tag in the one around it.
"""


@dataclass(frozen=True, slots=True)
class Piece:
    """What a reader sees of the source from `start` to `end`. Markup lies between pieces.

    Prose is either one character, such as an entity, or spelled as it is in the source.
    """

    text: str
    start: int
    end: int
    inside: tuple[int, ...] = ()
    """A number for each element around it, such as a link or a bold stretch."""
    role: Role = "prose"

    def characters(self) -> list["Piece"]:
        if self.role != "prose" or len(self.text) == 1:
            return [self] * len(self.text)
        return [Piece(c, at, at + 1, self.inside) for at, c in enumerate(self.text, self.start)]


@dataclass(frozen=True)
class Block:
    pieces: tuple[Piece, ...]
    heading: bool = False
    escape: Callable[[str], str] = str
    """How new text is spelled in the source."""
    survives: Callable[[Sequence[Edit]], bool] = lambda _: True
    """Whether the markup still means the same after these edits of the source."""
    nest: Nest = ()
    marker: str = ""
    """The indentation, bullet or number that a line of plain text opens with."""

    @cached_property
    def text(self) -> str:
        return "".join(piece.text for piece in self.pieces)

    @property
    def prose(self) -> str:
        """The text, in which code, a template or a formula reads as a number: one easy word."""
        return "".join("0" * len(p.text) if p.role == "opaque" else p.text for p in self.pieces)

    @property
    def opaque(self) -> list[Span]:
        return [span for span, piece in self._placed() if piece.role == "opaque"]

    @property
    def quoted(self) -> list[Span]:
        runs = groupby(self._placed(), lambda pair: pair[1].role != "prose")
        fixed = (list(run) for is_fixed, run in runs if is_fixed)
        return [
            (run[0][0][0], run[-1][0][1])
            for run in fixed
            if any(piece.role == "quoted" for _, piece in run)
        ]

    @property
    def elements(self) -> list[Span]:
        """Of each link and emphasis, without the spaces at its edges."""
        spans: dict[int, Span] = {}
        for (start, _), piece in self._placed():
            first, last = len(piece.text) - len(piece.text.lstrip()), len(piece.text.rstrip())
            for element in piece.inside if last else ():
                spans[element] = (spans.get(element, (start + first,))[0], start + last)
        return list(spans.values())

    def has_words(self, role: Role) -> bool:
        return any(piece.role == role and WORD.search(piece.text) for piece in self.pieces)

    def _placed(self) -> Iterator[tuple[Span, Piece]]:
        ends = accumulate((len(piece.text) for piece in self.pieces), initial=0)
        return zip(pairwise(ends), self.pieces, strict=True)
