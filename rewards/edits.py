"""A rewrite as edits of its source. `rewards.alignment` finds them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

Span = tuple[int, int]
Kind = Literal["swap", "cut", "addition", "split", "move"]


@dataclass(frozen=True)
class Edit:
    """The source's code points from `start` to `end` become `new`."""

    start: int
    end: int
    new: str
    kind: Kind = "swap"
    risk: float | None = None
    """The judge's probability that the edit is wrong. None where no judge has read it."""


@dataclass(frozen=True)
class Revision:
    """A source with edits that are in order and do not overlap."""

    source: str
    edits: tuple[Edit, ...] = ()

    @property
    def text(self) -> str:
        pieces, at = [], 0
        for edit in self.edits:
            pieces += [self.source[at : edit.start], edit.new]
            at = edit.end
        return "".join(pieces) + self.source[at:]

    def new_spans(self) -> Iterator[Span]:
        """Where each edit's `new` stands in `text`."""
        shift = 0
        for edit in self.edits:
            yield edit.start + shift, edit.start + shift + len(edit.new)
            shift += len(edit.new) - (edit.end - edit.start)

    def keeping(self, edits: Iterable[Edit]) -> "Revision":
        return Revision(self.source, tuple(sorted(edits, key=lambda edit: (edit.start, edit.end))))


def touch(first: Span, second: Span) -> bool:
    """Whether two spans overlap or meet."""
    return first[0] <= second[1] and second[0] <= first[1]
