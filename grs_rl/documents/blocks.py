"""A block of prose, and where each of its characters stands in the file."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Literal

from rewards.edits import Edit, Span

Role = Literal["prose", "locked", "opaque"]
"""The model reads locked text but cannot change it. For opaque text it reads a stand-in."""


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

    @cached_property
    def text(self) -> str:
        return "".join(piece.text for piece in self.pieces)

    @property
    def opaque(self) -> list[Span]:
        ends = accumulate(len(piece.text) for piece in self.pieces)
        pairs = zip(self.pieces, ends, strict=True)
        return [(end - len(piece.text), end) for piece, end in pairs if piece.role == "opaque"]
