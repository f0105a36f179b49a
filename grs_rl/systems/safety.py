"""The safety net: the exact guards and the judge, which take back a rewrite's risky edits."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations, islice

from rewards.alignment import align
from rewards.edits import Edit, Revision
from rewards.guards import GUARDS
from rewards.guards.kept_words import lost_terms
from rewards.guards.scope import without_unsound_splits
from rewards.judge import Judge
from rewards.text import INDEFINITE, indefinite_article

Rules = Mapping[str, Callable[[str, str], bool]]

RISKY = "risky_edit"
TOO_LONG = "too long for the judge"

_SCOPE = "same_scope"
_READINGS = 3
_MOST_SUBSETS = 256


def net_guards(may_lose: bool = False) -> Rules:
    return {name: g.passes for name, g in GUARDS.items() if not (may_lose and g.against_loss)}


@dataclass(frozen=True)
class Verdict:
    """What the net leaves of a rewrite."""

    kept: Revision
    taken_back: tuple[Edit, ...] = ()
    reasons: tuple[str, ...] = ()

    def keeping(self, edits: Sequence[Edit], *reasons: str) -> "Verdict":
        gone = [*self.taken_back, *(edit for edit in self.kept.edits if edit not in edits)]
        return Verdict(
            self.kept.keeping(edits),
            self.kept.keeping(gone).edits,
            tuple(dict.fromkeys([*self.reasons, *reasons])),
        )


@dataclass(frozen=True)
class SafetyNet:
    guards: Rules = field(default_factory=dict)
    keep: Sequence[str] = ()
    judge: Judge | None = None
    max_risk: float = 1.0

    def __call__(self, sources: Sequence[str], texts: Sequence[str]) -> list[Verdict]:
        """Taking one edit back can spoil another, so what is left is checked and judged afresh."""
        pairs = zip(sources, texts, strict=True)
        verdicts = [self._guarded(self._rejoined(s, self._mended(s, text))) for s, text in pairs]
        if self.judge is None:
            return verdicts
        doubtful = [at for at, verdict in enumerate(verdicts) if verdict.kept.edits]
        for _ in range(_READINGS):
            readings = dict(
                zip(doubtful, self.judge([verdicts[at].kept for at in doubtful]), strict=True)
            )
            for at, read in readings.items():
                verdicts[at] = self._without_risks(verdicts[at], read)
            doubtful = [at for at in doubtful if verdicts[at].kept != readings[at]]
        for at in doubtful:
            verdicts[at] = verdicts[at].keeping(())
        return verdicts

    def broken(self, source: str, text: str) -> tuple[str, ...]:
        return tuple(self._breaches(source, text))

    def _breaches(self, source: str, text: str, likely: Sequence[str] = ()) -> Iterator[str]:
        for name in sorted(self.guards, key=lambda name: name not in likely):
            if not self.guards[name](source, text):
                yield name
        if lost_terms(source, text, self.keep):
            yield "keep_words"

    def _rejoined(self, source: str, text: str) -> Verdict:
        """A swap beside a split is one edit with it, so the split is undone before aligning."""
        text, gone = without_unsound_splits(source, text) if _SCOPE in self.guards else (text, ())
        return Verdict(align(source, text), gone, (_SCOPE,) if gone else ())

    def _guarded(self, verdict: Verdict) -> Verdict:
        """As many of its edits as pass the guards together."""
        revision, edits = verdict.kept, verdict.kept.edits
        if not edits or not (broken := self.broken(revision.source, revision.text)):
            return verdict

        def passes(subset: Sequence[Edit]) -> bool:
            return not any(self._breaches(revision.source, revision.keeping(subset).text, broken))

        subsets = (c for count in range(len(edits) - 1, 0, -1) for c in combinations(edits, count))
        kept = next(filter(passes, islice(subsets, _MOST_SUBSETS)), ())
        if not kept:  # There may have been too many subsets to try.
            for edit in edits:
                kept = (*kept, edit) if passes((*kept, edit)) else kept
        return verdict.keeping(kept, *broken)

    def _without_risks(self, verdict: Verdict, read: Revision | None) -> Verdict:
        if read is None:
            return verdict.keeping((), TOO_LONG)
        verdict = replace(verdict, kept=read)
        safe = [edit for edit in read.edits if (edit.risk or 0.0) <= self.max_risk]
        return (
            self._guarded(verdict.keeping(safe, RISKY)) if len(safe) < len(read.edits) else verdict
        )

    def _mended(self, source: str, text: str) -> str:
        """A wrong "a" or "an" is better mended than made to cost the whole edit."""

        def right(match: re.Match[str]) -> str:
            article = match[1][0] + indefinite_article(match[2])[1:]
            return match[0] if match[0] in source else f"{article} {match[2]}"

        return INDEFINITE.sub(right, text) if self.guards else text
