"""A file as blocks of prose, which takes edits of them and leaves all else as it was."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from grs_rl.documents.blocks import Block
from grs_rl.documents.masking import Sentence
from grs_rl.documents.placement import place
from grs_rl.documents.plain_text import Kept, Layout, heading_of, layout, merged, simplified, within
from grs_rl.documents.quotations import Mark, is_label, open_quotations, quoted
from grs_rl.errors import UsageError
from grs_rl.systems.result import Result, Simplifier
from rewards.edits import Edit

Writer = Callable[[Sequence[Edit]], bytes]
"""The file after some edits of its source, which are in order."""

_UNWRITABLE = re.compile("[\x00-\x08\x0a-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Document:
    data: bytes
    blocks: Sequence[Block]
    write: Writer
    write_tracked: Writer | None = None
    encoding: str = "utf-8"
    margins: Sequence[str] = ()
    """The texts of Word's headers and footers, which take no edits."""

    @property
    def texts(self) -> Sequence[str]:
        return [block.text for block in self.blocks]

    @property
    def headings(self) -> Sequence[bool]:
        return [block.heading for block in self.blocks]

    def simplify(self, simplifier: Simplifier, split: bool = True) -> list[Result]:
        """A result for each text. An edit that would break markup is in `taken_back`."""
        layouts = [self.layout(number, split) for number in range(len(self.blocks))]
        results = simplified(simplifier, layouts, split)
        return [
            result.taking_back(unplaced(block, result.edits), "markup")
            for block, result in zip(self.blocks, results, strict=True)
        ]

    def layout(self, number: int, split: bool = True) -> Layout:
        return list(_layout(self.blocks[number], self._open_quotations[number], split))

    def save(self, edits: Sequence[Sequence[Edit]], track_changes: bool = False) -> bytes:
        """The file with the edits of each text, which are any of those that `simplify` gave."""
        write = self.write_tracked if track_changes else self.write
        if write is None:
            raise UsageError("changes can be tracked only in a Word file")
        splices = [s for pair in zip(self.blocks, edits, strict=True) for s in _placed(*pair)[1]]
        return write(sorted(splices, key=_span)) if splices else self.data

    @cached_property
    def _open_quotations(self) -> list[Mark]:
        return list(open_quotations(block.prose for block in self.blocks))


def unplaced(block: Block, edits: Sequence[Edit]) -> list[Edit]:
    """Those that `save` would leave out."""
    return list(Counter(edits) - Counter(_placed(block, edits)[0]))


def refuse_unplaced(block: Block, edits: Sequence[Edit]) -> None:
    for edit in unplaced(block, edits):
        old = block.text[edit.start : edit.end]
        if _UNWRITABLE.search(edit.new):
            raise UsageError("a wording cannot add a line break or a control character")
        change = f"changing “{old}” to “{edit.new}”" if edit.new else f"cutting “{old}”"
        raise UsageError(
            f"the file has no place for {change if old else f'adding “{edit.new}”'}: an edit "
            "cannot cross or alter formatting, empty a link, or change code, an address or "
            "locked text"
        )


def _layout(block: Block, opened: Mark, split: bool) -> Iterator[Sentence | Kept]:
    text, is_locked = block.text, block.has_words("locked")
    if is_locked and not block.has_words("prose"):
        yield Kept(text, "locked")
        return
    if block.heading:
        yield heading_of(text)
        return
    if is_locked:
        yield Kept("", "locked")
    labels = [span for span in block.elements if is_label(text, *span)]
    held = merged([*quoted(block.prose, opened), *block.quoted, *labels])
    at, opaque = 0, block.opaque
    for line in text.splitlines(keepends=True):
        end = at + len(line)
        yield from layout(line, within(opaque, at, end), within(held, at, end), split)
        at = end


def _placed(block: Block, edits: Sequence[Edit]) -> tuple[list[Edit], list[Edit]]:
    return place(block, sorted((e for e in edits if not _UNWRITABLE.search(e.new)), key=_span))


def _span(edit: Edit) -> tuple[int, int]:
    return edit.start, edit.end
