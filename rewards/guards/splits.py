"""Where a rewrite cuts a sentence of its source in two, and how to undo only that."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

from rewards.alignment import differences
from rewards.edits import Edit, Span
from rewards.text import FUNCTION_WORDS, segments

COORDINATOR = r"\b(?:and|but|n?or|so(?! that| as| long)|yet)\b"

_STOP = re.compile(r"(?:(?<!\.\w)[.!?](?=\W)|\.(?=\s+[A-Z]))[\"'”’)\]]{0,3}\s+")
_JOINTS = [
    re.compile(joint)
    for joint in (
        rf"[,;][\"'”’]? {COORDINATOR},? |; ",
        rf" {COORDINATOR},? ",
        r",[\"'”’]? |: | ?— ?| – ",
    )
]
"""The likeliest place for a cut comes first."""
_LONGEST_JOINT = len(",” and, ")
_CONJUNCTION = re.compile(rf"^(?:{COORDINATOR}|however,),? ", re.IGNORECASE)


@dataclass(frozen=True)
class Split:
    left: str
    """The source's sentence up to the cut."""
    joint: str
    """What held it together there, such as ", and ". It may be empty."""
    right: str
    first: str
    """The rewrite's sentence before the new full stop."""
    second: str
    edit: Edit
    """The smallest edit that holds the full stop."""
    joint_start: int
    """In the source."""
    stop: Span
    """In the edit's new words. It starts below 0 where an abbreviation's full stop serves."""

    @property
    def alone(self) -> Edit:
        return Edit(self.joint_start, self.joint_start + len(self.joint), ". ", "split")

    def rejoined(self, source: str, reworded: bool) -> Edit:
        """The edit with the joint for its full stop, and what follows that only if `reworded`."""
        edit, (start, end) = self.edit, self.stop
        old = source[self.alone.end : edit.end]
        new = _in_lower_case(_CONJUNCTION.sub("", edit.new[end:] + " ").rstrip(), source)
        # A word that only the split needed, as in "and must" to ". They must", goes with it.
        after = new if reworded and old and new else old
        before = edit.new[: max(start, 0)] or source[edit.start : self.joint_start]
        return Edit(edit.start, max(edit.end, self.alone.end), before + self.joint + after)


def splits(source: str, rewrite: str) -> Iterator[Split]:
    if not _STOP.search(rewrite):
        return
    revision = differences(source, rewrite)
    bounds = [0, *accumulate(map(len, segments(source)))]
    found: dict[int, tuple[Edit, Span]] = {}
    for edit, (offset, end) in zip(revision.edits, revision.new_spans(), strict=True):
        for stop in _stops(rewrite, offset, end)[len(_stops(source, edit.start, edit.end)) :][:1]:
            found.setdefault(stop.start(), (edit, (stop.start() - offset, stop.end() - offset)))
    cuts = [0, *(at + end - start for at, (_, (start, end)) in found.items()), len(rewrite)]
    for at, (edit, span) in enumerate(found.values()):
        start, end = _joint(source, edit)
        sentence = min(bisect_right(bounds, start), len(bounds) - 1)
        yield Split(
            source[bounds[sentence - 1] : start],
            source[start:end],
            source[end : bounds[sentence]],
            rewrite[cuts[at] : cuts[at + 1]],
            rewrite[cuts[at + 1] : cuts[at + 2]],
            edit,
            start,
            span,
        )


def _stops(text: str, start: int, end: int) -> list[re.Match[str]]:
    """Those that overlap or meet a span."""
    near = _STOP.finditer(text, max(start - 5, 0), end + 5)
    return [stop for stop in near if stop.end() >= start and stop.start() <= end]


def _joint(source: str, edit: Edit) -> Span:
    for pattern in _JOINTS:
        joint = pattern.search(source, edit.start, edit.end + _LONGEST_JOINT)
        if joint and joint.start() <= edit.end:
            return joint.span()
    return edit.start, edit.start


def _in_lower_case(text: str, source: str) -> str:
    """Unless it opens with a name."""
    word = text.partition(" ")[0]
    is_name = f" {word}" in source and word.lower() not in FUNCTION_WORDS
    return text if is_name or word == "I" or word[1:2].isupper() else text[:1].lower() + text[1:]
