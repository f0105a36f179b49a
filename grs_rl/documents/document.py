"""A file as blocks of prose, which takes edits of them and leaves all else as it was."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from grs_rl.documents.blocks import Block
from grs_rl.documents.masking import Sentence
from grs_rl.documents.placement import place
from grs_rl.documents.plain_text import layout, marker_length, simplified
from grs_rl.errors import UsageError
from grs_rl.systems.result import Result, Simplifier
from rewards.edits import Edit, Revision

Writer = Callable[[Sequence[Edit]], bytes]
"""The file after some edits of its source, which are in order."""

_UNWRITABLE = re.compile("[\x00-\x08\x0a-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Document:
    data: bytes
    blocks: Sequence[Block]
    write: Writer
    write_tracked: Writer | None = None

    @property
    def texts(self) -> Sequence[str]:
        return [block.text for block in self.blocks]

    @property
    def headings(self) -> Sequence[bool]:
        return [block.heading for block in self.blocks]

    def simplify(self, simplifier: Simplifier, split: bool = True) -> list[Result]:
        """A result for each text. An edit that would break markup is in `taken_back`."""
        layouts = [list(_layout(block, split)) for block in self.blocks]
        results = simplified(simplifier, layouts, split)
        return [_fitted(*pair) for pair in zip(self.blocks, results, strict=True)]

    def save(self, edits: Sequence[Sequence[Edit]], track_changes: bool = False) -> bytes:
        """The file with the edits of each text, which are any of those that `simplify` gave."""
        write = self.write_tracked if track_changes else self.write
        if write is None:
            raise UsageError("changes can be tracked only in a Word file")
        splices = [s for pair in zip(self.blocks, edits, strict=True) for s in _placed(*pair)[1]]
        return write(sorted(splices, key=_span)) if splices else self.data


def _layout(block: Block, split: bool) -> Iterator[Sentence | str]:
    if block.heading:
        yield block.text
        return
    at, spans = 0, block.opaque
    for line in block.text.splitlines(keepends=True):
        start, end = at + marker_length(line), at + len(line)
        opaque = [(max(i - start, 0), min(j, end) - start) for i, j in spans if start < j <= end]
        yield block.text[at:start]
        yield from layout(block.text[start:end], opaque, split)
        at = end


def _fitted(block: Block, result: Result) -> Result:
    kept = tuple(_placed(block, result.edits)[0])
    if kept == result.edits:
        return result
    dropped = set(result.edits).difference(kept)
    return replace(
        result,
        text=Revision(result.source, kept).text,
        edits=kept,
        rejected=(*result.rejected, "markup"),
        taken_back=tuple(sorted([*result.taken_back, *dropped], key=_span)),
    )


def _placed(block: Block, edits: Sequence[Edit]) -> tuple[list[Edit], list[Edit]]:
    return place(block, sorted((e for e in edits if not _UNWRITABLE.search(e.new)), key=_span))


def _span(edit: Edit) -> tuple[int, int]:
    return edit.start, edit.end
