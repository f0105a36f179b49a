"""Spans that are not prose, such as addresses and formulas, and the names that replace them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import filterfalse

from grs_rl.systems.result import Alternative, Result
from rewards.alignment import align
from rewards.edits import Edit, Revision, Span
from search import Step, Why

QUOTATION = "quotation"
FOOTNOTE = r"\[\^[\w-]{1,40}\]"
_OPERAND = r"(?:\w{1,40}(?:\.\d{1,20})?|\w{0,40}\([^()\n]{1,80}\))"
_PROTECTED = re.compile(
    rf"""`[^`\n]{{1,500}}` | </?[A-Za-z|][^<>\n]{{0,200}}> | \[[A-Z]{{3,8}}\]
    | \b(?:[a-z][a-z0-9+]{{1,15}}://|www\.
        | (?<![.-])(?:[\w-]{{1,63}}\.){{1,5}}(?i:[a-z]{{2}}|com|org|net|gov|edu|info)/)
      (?:[^\s<>"(]{{0,2000}}\([^\s<>"()]{{0,200}}\)(?![^\s.,;:!?)])|[^\s<>"]*[^\s<>".,;:!?)'’”])
    | (?<![\w.+-])[\w.+-]{{1,64}}@[\w-]+(?:\.[\w-]+)+
    # Markdown that no parser has taken out
    | !?\[[^\[\]\n]{{1,200}}\]
      (?:\((?:[^()\n]|\([^()\n]{{0,200}}\)){{1,2000}}\)|\[[^\[\]\n]{{0,80}}\])
    | {FOOTNOTE}
    | (?<![\w*])(?P<stress>\*{{1,3}}|_{{1,3}}|~~)(?=\w)[^*_~\n]{{1,200}}(?<!\s)(?P=stress)(?!\w)
    # Templates
    | \{{\{{.{{1,300}}?\}}\}}+ | \{{%.{{1,300}}?%\}} | <%.{{1,300}}?%>
    | [$#]?\{{[^{{}}\n]{{0,80}}\}}
    | \[\[[^\[\]\n]{{1,200}}\]\] | «\w{{1,40}}» | (?<!\w)%(?:\(\w{{1,40}}\))?[sd]\b
    # Formulas
    | \$\$[^$\n]{{1,500}}\$\$ | (?<![\w$])\$[^\s$][^$\n]{{0,200}}(?<![\s(/–-])\$(?!\w)
    | \\\(.{{1,300}}?\\\) | \\\[.{{1,300}}?\\\]
    | (?<!\w){_OPERAND}\ [*+=×÷^<>≤≥]=?\ {_OPERAND}(?:\ [-*+=×÷^<>≤≥/−]=?\ {_OPERAND})*(?!\w)""",
    re.VERBOSE,
)
_STAND_INS = (
    *("Zorbo", "Quillon", "Vexley", "Jorvik", "Kestra", "Wyndor", "Tarvin", "Brelton"),
    *("Dorvan", "Fenwark", "Galdor", "Halvern", "Lorvic", "Morvane", "Norbeck", "Pelgar"),
)


def protected_spans(text: str, known: Iterable[Span] = ()) -> list[Span]:
    """In order, with those that a parser knows of. Each takes in the letters that touch it."""
    known = sorted(known)
    rest = Revision(text, tuple(Edit(start, end, "X" * (end - start)) for start, end in known)).text
    spans: list[Span] = []
    for start, end in sorted([*known, *(match.span() for match in _PROTECTED.finditer(rest))]):
        floor = spans[-1][1] if spans else 0
        while start > floor and text[start - 1].isalnum():
            start -= 1
        end = max(end, floor)
        while end < len(text) and text[end].isalnum():
            end += 1
        spans.append((spans.pop()[0] if spans and start <= floor else start, end))
    return spans


@dataclass(frozen=True)
class Sentence:
    """A sentence as the model sees it, with a made-up name standing in for each protected span."""

    original: str
    masked: str
    spans: dict[str, str]
    """The text of each protected span, by the name that stands in for it."""
    quoted: tuple[Span, ...] = ()
    """What the model reads in `masked`, but may not change."""

    @classmethod
    def of(cls, text: str, protected: Sequence[Span], quoted: Sequence[Span]) -> "Sentence | None":
        free = [name for name in _STAND_INS if name.lower() not in text.lower()]
        if len(protected) > len(free):
            return None
        masks = tuple(Edit(*span, name) for span, name in zip(protected, free, strict=False))
        spans = {mask.new: text[mask.start : mask.end] for mask in masks}
        held = tuple((_moved(start, masks), _moved(end, masks)) for start, end in quoted)
        return cls(text, Revision(text, masks).text, spans, held)

    def restore(self, rewrite: str) -> str:
        return self._unmasked(rewrite) if self._accepts(rewrite) else self.original

    def sound(self, result: Result) -> Result:
        """Without the edits that lose, double or respell a protected span, or touch a quotation."""
        result = self._with_its_quotations(result) if self.quoted else result
        if self._accepts(result.text):
            return result
        kept = tuple(edit for edit in result.edits if self._accepts(self._with([edit])))
        kept = kept if self._accepts(self._with(kept)) else ()
        return replace(result, text=self._with(kept), edits=kept, path=())

    def placed(self, edit: Edit, offset: int) -> Edit:
        """An edit of `masked`, as one of a line in which the sentence starts at `offset`."""
        start, end = (offset + _moved(at, self._unmasking) for at in (edit.start, edit.end))
        return replace(edit, start=start, end=end, new=self._unmasked(edit.new))

    def shown(self, step: Step) -> Step:
        return replace(
            step, text=self._unmasked(step.text), words=tuple(map(self._unmasked, step.words))
        )

    def explained(self, why: Why) -> Why:
        rounds = (tuple(replace(x, text=self._unmasked(x.text)) for x in own) for own in why.losers)
        return replace(why, losers=tuple(rounds))

    @cached_property
    def _unmasking(self) -> list[Edit]:
        starts = {name: self.masked.index(name) for name in self.spans}
        return [Edit(at, at + len(name), self.spans[name]) for name, at in starts.items()]

    def _with_its_quotations(self, result: Result) -> Result:
        alternatives: dict[str, Alternative] = {}
        for each in result.alternatives:
            text = self._with(list(filter(self._spares, align(self.masked, each.text).edits)))
            alternatives.setdefault(text, replace(each, text=text))
        result = replace(result, alternatives=tuple(alternatives.values()))
        return result.taking_back(filterfalse(self._spares, result.edits), QUOTATION)

    def _spares(self, edit: Edit) -> bool:
        """It stays clear of each quotation, or carries it along whole."""
        return all(
            edit.start <= start and end <= edit.end and self.masked[start:end] in edit.new
            for start, end in self.quoted
            if start < edit.end and edit.start < end
        )

    def _with(self, edits: Sequence[Edit]) -> str:
        return Revision(self.masked, tuple(edits)).text

    def _accepts(self, rewrite: str) -> bool:
        return all(
            name in rewrite and rewrite.lower().count(name.lower()) == 1 for name in self.spans
        )

    def _unmasked(self, text: str) -> str:
        if not self.spans:
            return text
        return re.sub(
            f"(?ia){'|'.join(self.spans)}", lambda name: self.spans[name[0].title()], text
        )


def _moved(at: int, edits: Sequence[Edit]) -> int:
    """Where a place of a text is after some edits. One inside an edit goes to its start."""
    at = next((edit.start for edit in edits if edit.start < at < edit.end), at)
    return at + sum(len(edit.new) - (edit.end - edit.start) for edit in edits if edit.end <= at)
