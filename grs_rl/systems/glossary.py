"""A system under a glossary: the replacements come first, and the system works around them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from grs_rl.systems.glossary_terms import Terms
from grs_rl.systems.result import Alternative, Result, Simplifier
from rewards.alignment import align
from rewards.edits import Edit, Revision
from rewards.guards.kept_words import uses
from rewards.judge import Judge

REFUSED = "glossary"


@dataclass(frozen=True)
class HouseStyle:
    system: Simplifier
    terms: Terms
    judge: Judge | None = None
    """With one, a replacement is only a proposal. Without, it is required."""
    max_risk: float = 1.0

    def __call__(self, sentences: Sequence[str]) -> list[Result]:
        styled = self._accepted(list(map(self.terms, sentences)))
        return list(map(self._restated, styled, self.system([each.text for each in styled])))

    def _accepted(self, proposed: Sequence[Revision]) -> list[Revision]:
        if self.judge is None:
            return [each.keeping(replace(e, risk=0.0) for e in each.edits) for each in proposed]
        return [
            each.keeping(e for e in (read.edits if read else ()) if (e.risk or 0) <= self.max_risk)
            for each, read in zip(proposed, self.judge(proposed), strict=True)
        ]

    def _restated(self, styled: Revision, result: Result) -> Result:
        """The system's result for the styled text, as one for the source."""
        whole, refused = self._combined(styled, result.edits)
        alternatives: dict[str, Alternative] = {}
        for each in result.alternatives:
            text = self._combined(styled, align(styled.text, each.text).edits)[0].text
            alternatives.setdefault(text, replace(each, text=text))
        return replace(
            result,
            source=styled.source,
            text=whole.text,
            edits=whole.edits,
            path=() if refused else result.path,
            rejected=result.rejected + (REFUSED,) * bool(refused),
            taken_back=whole.keeping(
                _in_source(styled, edit) for edit in (*result.taken_back, *refused)
            ).edits,
            alternatives=tuple(alternatives.values()),
        )

    def _combined(self, styled: Revision, edits: Sequence[Edit]) -> tuple[Revision, list[Edit]]:
        """The replacements with the system's edits, and those of its edits that had to go."""
        spans = dict(zip(styled.edits, styled.new_spans(), strict=True))
        kept, refused = [], []
        absorbed: set[Edit] = set()
        for edit in edits:
            met = {own: (a, b) for own, (a, b) in spans.items() if a < edit.end and edit.start < b}
            carried = (
                edit.start <= a and b <= edit.end and uses(own.new, edit.new)
                for own, (a, b) in met.items()
            )
            if self.judge is None:
                allowed = not met and not self._brings_in_a_term(styled.text, edit)
            else:
                allowed = all(carried)
            if allowed:
                kept.append(_in_source(styled, edit))
                absorbed.update(met)
            else:
                refused.append(edit)
        return styled.keeping([*kept, *(e for e in styled.edits if e not in absorbed)]), refused

    def _brings_in_a_term(self, text: str, edit: Edit) -> bool:
        return len(self.terms(Revision(text, (edit,)).text).edits) > len(self.terms(text).edits)


def _in_source(styled: Revision, edit: Edit) -> Edit:
    """An edit of the styled text, moved to the source. Part of a replacement counts as all."""
    start, end = edit.start, edit.end
    for own, (a, b) in zip(styled.edits, styled.new_spans(), strict=True):
        if edit.start > a:
            start = own.start if edit.start < b else own.end + edit.start - b
        if edit.end > a:
            end = own.end + max(0, edit.end - b)
    return replace(edit, start=start, end=end)
