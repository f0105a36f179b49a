"""A reviewer's own words for a stretch of a block, and other suggestions for a sentence."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from grs_rl.documents.document import Document, refuse_unplaced, unplaced
from grs_rl.documents.masking import QUOTATION
from grs_rl.documents.plain_text import Kept, simplified
from grs_rl.documents.reviewing import sentences
from grs_rl.errors import UsageError
from grs_rl.systems.glossary import REFUSED
from grs_rl.systems.result import Simplifier
from grs_rl.systems.suggestions import MOST_SUGGESTIONS
from rewards.alignment import align
from rewards.edits import Edit, Revision, Span, touch


@dataclass(frozen=True)
class Stretch:
    """Part of a block's text. `edits` are those of the whole block that are to be applied."""

    block: int
    start: int
    end: int
    edits: tuple[Edit, ...] = ()

    @property
    def inside(self) -> list[Edit]:
        return [edit for edit in self.edits if self.start <= edit.start and edit.end <= self.end]

    @property
    def outside(self) -> list[Edit]:
        inside = self.inside
        return [edit for edit in self.edits if edit not in inside]


@dataclass(frozen=True)
class Suggestion:
    text: str
    edits: tuple[Edit, ...]
    doubts: tuple[str, ...]
    """Why the net would hold it back, if it would."""


def reworded(document: Document, stretch: Stretch, text: str) -> list[Edit]:
    """The edits with which the stretch reads as `text`. One that `text` leaves alone stays."""
    block = document.blocks[stretch.block]
    now = Revision(block.text[stretch.start : stretch.end], _moved(stretch.inside, -stretch.start))
    edits = _moved(list(_composed(now, align(now.text, text).edits)), stretch.start)
    refuse_unplaced(block, whole := [*stretch.outside, *edits])
    # Only by writing do we learn whether the file's encoding has every character.
    document.save([whole if at == stretch.block else [] for at in range(len(document.blocks))])
    return list(edits)


def suggestions(document: Document, stretch: Stretch, suggester: Simplifier) -> list[Suggestion]:
    """The distinct rewrites of a sentence that can be placed."""
    block, outside = document.blocks[stretch.block], stretch.outside
    sentence = sentences(document.layout(stretch.block)).get((stretch.start, stretch.end))
    if sentence is None:
        raise UsageError("stretch: expected the start and the end of a sentence")
    if isinstance(sentence, Kept):
        return []
    found: dict[str, Suggestion] = {}
    for result in simplified(suggester, [[sentence]] * MOST_SUGGESTIONS, split=True):
        edits = _moved(result.edits, stretch.start)
        # The edits that these two name are gone from the result.
        doubts = tuple(why for why in result.rejected if why not in (QUOTATION, REFUSED))
        if edits and result.text not in found and not unplaced(block, [*outside, *edits]):
            found[result.text] = Suggestion(result.text, edits, doubts)
    return list(found.values())


def _composed(earlier: Revision, later: Sequence[Edit]) -> Iterator[Edit]:
    """Edits of a revision's text, with its own, as edits of its source.

    They stay apart unless they overlap, so words on two sides of markup can be changed in turn.
    """
    text, grown = earlier.text, 0
    for (start, end), old, new in _overlapping(earlier, later):
        growth = sum(len(edit.new) - (edit.end - edit.start) for edit in old)
        first, last = start - grown, end - grown - growth
        grown += growth
        words = Revision(text[start:end], _moved(new, -start)).text
        if not new:
            yield from old
        elif words != earlier.source[first:last]:
            kind = "move" if any(edit.kind == "move" for edit in (*old, *new)) else new[0].kind
            yield Edit(first, last, words, kind)


def _overlapping(
    earlier: Revision, later: Sequence[Edit]
) -> list[tuple[Span, list[Edit], list[Edit]]]:
    """Spans of the revision's text, each with the earlier and the later edits that lie in it."""
    own = zip(earlier.new_spans(), earlier.edits, strict=True)
    placed: list[tuple[Span, list[Edit], list[Edit]]] = [(span, [e], []) for span, e in own]
    placed += [((edit.start, edit.end), [], [edit]) for edit in later]
    groups: list[tuple[Span, list[Edit], list[Edit]]] = []
    for span, old, new in sorted(placed, key=lambda each: each[0]):
        if groups and _overlap(groups[-1][0], span):
            (start, end), before, others = groups.pop()
            span, old, new = (start, max(end, span[1])), before + old, others + new
        groups.append((span, old, new))
    return groups


def _overlap(first: Span, second: Span) -> bool:
    """A cut or an addition has no width, and belongs to whatever it touches."""
    if first[0] == first[1] or second[0] == second[1]:
        return touch(first, second)
    return second[0] < first[1]


def _moved(edits: Sequence[Edit], by: int) -> tuple[Edit, ...]:
    return tuple(replace(edit, start=edit.start + by, end=edit.end + by) for edit in edits)
