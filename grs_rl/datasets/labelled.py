"""Rewrites whose edits are known to be right or wrong."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from rewards.alignment import align, differences
from rewards.edits import Revision, Span, touch


@dataclass(frozen=True)
class Labelled:
    revision: Revision
    wrong: tuple[bool, ...]
    """For each edit."""
    located: bool = True
    """If not, all that is known is that at least one edit is wrong."""
    disputed: frozenset[int] = frozenset()
    """The places of edits that one reader mended, and that a second reader let pass."""

    @classmethod
    def at(cls, source: str, rewrite: str, faults: Collection[Span]) -> "Labelled":
        """An edit is wrong if it touches one of `faults`, which are spans of the rewrite."""
        revision = align(source, rewrite)
        wrong = (any(touch(span, fault) for fault in faults) for span in revision.new_spans())
        return cls(revision, tuple(wrong))

    @classmethod
    def of(cls, made: Revision, wrong: Sequence[bool]) -> "Labelled":
        """Aligned afresh, so that the judge learns from edits as it will meet them."""
        faults = [span for span, bad in zip(made.new_spans(), wrong, strict=True) if bad]
        return cls.at(made.source, made.text, faults)

    @classmethod
    def by_mend(cls, source: str, rewrite: str, mended: str) -> "Labelled":
        """A mend shows where the fault is, unless it changes only words that no edit touched."""
        faults = [(edit.start, edit.end) for edit in differences(rewrite, mended).edits]
        found = cls.at(source, rewrite, faults)
        return found if any(found.wrong) else cls.whole(source, rewrite, wrong=bool(faults))

    @classmethod
    def whole(cls, source: str, rewrite: str, wrong: bool) -> "Labelled":
        revision = align(source, rewrite)
        return cls(revision, (wrong,) * len(revision.edits), located=not wrong)
