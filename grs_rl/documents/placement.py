"""Put edits of a block's prose onto the characters of the file that they cover.

Markup is never removed or moved. New words join one of the elements that the old ones were in.
"""

from collections import ChainMap, Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from grs_rl.documents.blocks import Block
from grs_rl.documents.masking import protected_spans
from rewards.alignment import differences
from rewards.edits import Edit
from rewards.text import FUNCTION_WORDS, WORD, words

_BEFORE, _ON, _AFTER = -1, 0, 1
_Changes = dict[tuple[int, int], str]
"""New text for some places, each of which is before, on or after a character of the prose."""


def place(block: Block, edits: Sequence[Edit]) -> tuple[list[Edit], list[Edit]]:
    """The edits that leave the markup whole, and those same edits as edits of the source."""
    if not edits:
        return [], []
    draft = _Draft(block)
    placed: dict[Edit, _Changes] = {}

    def attempt(some: Sequence[Edit]) -> None:
        """By halves, as each try parses the whole block."""
        made = {edit: changes for edit in some if (changes := draft.make(edit)) is not None}
        if not made or block.survives(draft.splices([*placed.values(), *made.values()])):
            placed.update(made)
            return
        for changes in made.values():
            draft.undo(changes)
        if half := len(some) // 2:
            attempt(some[:half])
            attempt(some[half:])

    attempt(edits)
    return list(placed), draft.splices(list(placed.values()))


class _Draft:
    """A block's characters, as edits are made one after another."""

    def __init__(self, block: Block) -> None:
        self._block, self._text = block, block.text
        self._characters = [each for piece in block.pieces for each in piece.characters()]
        self._fixed = {at for at, each in enumerate(self._characters) if each.role != "prose"}
        for start, end in protected_spans(block.text, block.opaque):
            self._fixed.update(range(start, end))
        self._members: dict[int, list[int]] = {}
        for at, character in enumerate(self._characters):
            for element in character.inside:
                self._members.setdefault(element, []).append(at)
        self._now: _Changes = {}

    def make(self, edit: Edit) -> _Changes | None:
        """All of the edit, or nothing."""
        old = self._text[edit.start : edit.end]
        hunks = [
            replace(hunk, start=edit.start + hunk.start, end=edit.start + hunk.end)
            for hunk in differences(old, edit.new).edits
        ]
        # A word that moves would leave its emphasis or its link behind.
        if edit.kind == "move" and len({s for hunk in hunks for s in self._styles(hunk)}) > 1:
            return None
        made: _Changes = {}
        for hunk in hunks:
            changes = next(filter(self._fits, self._ways(hunk)), None)
            if changes is None:
                self.undo(made)
                return None
            made |= changes
            self._now |= changes
        return made

    def undo(self, changes: _Changes) -> None:
        for slot in changes:
            del self._now[slot]

    def splices(self, made: Sequence[_Changes]) -> list[Edit]:
        splices: list[Edit] = []
        for (at, side), new in sorted(change for changes in made for change in changes.items()):
            character = self._characters[at]
            start = character.end if side == _AFTER else character.start
            end = character.start if side == _BEFORE else character.end
            splice = Edit(start, end, self._block.escape(new))
            if splices and splices[-1].end == splice.start:
                last = splices.pop()
                splice = Edit(last.start, splice.end, last.new + splice.new)
            splices.append(splice)
        return splices

    def _styles(self, hunk: Edit) -> Counter[tuple[int, ...]]:
        covered = self._characters[hunk.start : hunk.end]
        return Counter(each.inside for each in covered if not each.text.isspace())

    def _ways(self, hunk: Edit) -> Iterator[_Changes]:
        """Best first."""
        if hunk.start == hunk.end:
            sides = [(hunk.start - 1, _AFTER), (hunk.start, _BEFORE)]
            sides = [(at, side) for at, side in sides if 0 <= at < len(self._text)]
            sides.sort(key=lambda pair: len(self._characters[pair[0]].inside))
            yield from ({slot: hunk.new} for slot in sides)
        elif not hunk.new:
            yield from map(_cut, self._equal_cuts(hunk))
        else:
            covered, styles = range(hunk.start, hunk.end), self._styles(hunk)
            if len(styles) > 1 and not self._has_one_home(hunk):
                return
            for style, _ in styles.most_common() or [(self._characters[hunk.start].inside, 0)]:
                home = next(at for at in covered if self._characters[at].inside == style)
                yield _cut(covered) | {(home, _ON): hunk.new}

    def _has_one_home(self, hunk: Edit) -> bool:
        """It has in "are **required** to", but not in "purchase **locally**"."""
        old = list(WORD.finditer(self._text, hunk.start, hunk.end))
        content = (word for word in old if word[0].lower() not in FUNCTION_WORDS)
        homes = {self._characters[word.start()].inside for word in content}
        return len(homes) <= 1 and len(words(hunk.new)) <= len(old) + 1

    def _equal_cuts(self, hunk: Edit) -> list[range]:
        """A word may go with the space on either side."""
        start, end, text = hunk.start, hunk.end, self._text
        cuts = [range(start, end)]
        if text[start - 1 : start] == text[end - 1] == " ":
            cuts.append(range(start - 1, end - 1))
        if text[end : end + 1] == text[start] == " ":
            cuts.append(range(start + 1, end + 1))
        return cuts

    def _fits(self, changes: _Changes) -> bool:
        for at, side in changes:
            if (at, side) in self._now or (at in self._fixed and not self._is_outside(at, side)):
                return False
        elements = {element for at, _ in changes for element in self._characters[at].inside}
        return all(self._stays_whole(element, changes) for element in elements)

    def _is_outside(self, at: int, side: int) -> bool:
        """Text may be put beside a protected span, if that is prose to the file."""
        return self._characters[at].role == "prose" and at + side not in self._fixed

    def _stays_whole(self, element: int, changes: _Changes) -> bool:
        """It still has text, and no space has come to either edge."""
        members, now = self._members[element], ChainMap(changes, self._now)

        def spelled(order: Iterable[int]) -> Iterator[str]:
            texts = (
                now.get((at, _BEFORE), "")
                + now.get((at, _ON), self._text[at])
                + now.get((at, _AFTER), "")
                for at in order
            )
            return filter(None, texts)

        if all(self._text[at].isspace() for at in members):
            return True
        if all(map(str.isspace, spelled(members))):
            return False
        edges = next(spelled(members))[0], next(spelled(reversed(members)))[-1]
        olds = self._text[members[0]], self._text[members[-1]]
        return all(old.isspace() or not new.isspace() for old, new in zip(olds, edges, strict=True))


def _cut(characters: range) -> _Changes:
    return {(at, _ON): "" for at in characters}
