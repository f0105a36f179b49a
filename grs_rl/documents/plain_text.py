"""Let a simplifier of clean sentences take real text, and give back everything else untouched."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, islice, pairwise, tee
from statistics import fmean

from grs_rl.data.pasted import legible
from grs_rl.documents.cleaning import read_clean
from grs_rl.documents.headings import MARKED_LINE, is_heading, marker_length, reads_as_heading
from grs_rl.documents.language import is_english
from grs_rl.documents.manner import in_source_manner
from grs_rl.documents.masking import FOOTNOTE, QUOTATION, Sentence, protected_spans
from grs_rl.documents.quotations import Mark, open_quotations, quoted
from grs_rl.systems.result import Alternative, Result, Simplifier
from rewards.edits import Edit, Revision, Span
from rewards.text import segments, words

_CLOSING_NOTES = re.compile(rf"(?<=[.!?])(?:{FOOTNOTE})+(?!\S)")
_LINE_END = re.compile(r"(?<=\n)|(?<=\r)(?!\n)")


@dataclass(frozen=True)
class Kept:
    original: str
    skipped: str | None = None
    """Why it is passed over, where it is more than spaces and marks."""


Layout = Sequence[Sentence | Kept]
"""Sentences to simplify and stretches to keep, which together spell a text."""


@dataclass(frozen=True)
class Line:
    """With what its neighbours tell of it."""

    text: str
    heading: bool = False
    opened: Mark = ""


def in_context(lines: Iterable[str]) -> Iterator[Line]:
    """A document's lines. It reads only a little ahead, so they can be streamed."""
    own, ahead = tee(lines)
    above = ""
    pairs = pairwise(chain(own, [""]))
    for (line, below), opened in zip(pairs, open_quotations(ahead), strict=True):
        heading = not opened and is_heading(line, above, below)
        yield Line(line, heading, opened)
        above = "" if heading else line


def alone(text: str, is_cell: bool = False) -> list[Line]:
    """The lines of a text without neighbours. One short line is then no heading."""
    lines = _LINE_END.split(text)
    if sum(bool(line.strip()) for line in lines) > 1:
        return list(in_context(lines))
    marked = bool(MARKED_LINE.match(text))
    return [Line(x, marked or (is_cell and reads_as_heading(x, listed=True))) for x in lines]


@dataclass(frozen=True)
class Prose:
    simplify: Simplifier
    split: bool = True
    """Off, each line is one sentence, whatever it looks like."""
    has_headings: bool = True
    """On, the texts are a document's lines. Off, each stands alone."""

    def __call__(self, texts: Sequence[str]) -> list[Result]:
        if isinstance(texts, str):
            raise TypeError("a simplifier takes a list of texts, not one string")
        if not self.has_headings:
            return self.of_lines(list(map(alone, texts)))
        parts = list(map(_LINE_END.split, texts))
        lines = in_context(chain.from_iterable(parts))
        return self.of_lines([list(islice(lines, len(own))) for own in parts])

    def of_lines(self, texts: Sequence[Sequence[Line]]) -> list[Result]:
        layouts = [[part for line in text for part in self._layout(line)] for text in texts]
        return simplified(self.simplify, layouts, self.split)

    def _layout(self, line: Line) -> Layout:
        if not self.split:
            return list(layout(line.text, split=False))
        if line.heading:
            return [heading_of(line.text)]
        return list(layout(line.text, quotations=quoted(line.text, line.opened)))


def heading_of(text: str) -> Kept:
    return Kept(text, "heading" if any(map(str.isalpha, text)) else None)


def simplified(simplify: Simplifier, layouts: Sequence[Layout], split: bool) -> list[Result]:
    """A result for each text, from one call. Unsplit, as test sets are, it is the model's own."""
    masked = [p.masked for pieces in layouts for p in pieces if isinstance(p, Sentence)]
    own = read_clean(simplify, masked) if masked else []
    results = map(in_source_manner, own) if split else iter(own)
    return [_joined(pieces, results) for pieces in layouts]


def layout(
    line: str, opaque: Sequence[Span] = (), quotations: Sequence[Span] = (), split: bool = True
) -> Iterator[Sentence | Kept]:
    """The splitter reads a copy in which no protected span can end a sentence."""
    marker = marker_length(line) if split else 0
    bare = " " * marker + _CLOSING_NOTES.sub(lambda match: " " * len(match[0]), line[marker:])
    spans = protected_spans(bare, opaque)
    plain = Revision(bare, tuple(Edit(i, j, "X" * (j - i)) for i, j in spans)).text
    cuts = accumulate(map(len, segments(plain) if split else [plain]), initial=0)
    held = merged(quotations)
    for first, last in pairwise(cuts):
        start = last - len(plain[first:last].lstrip())
        end = start + len(plain[start:last].rstrip())
        yield Kept(line[first:start])
        yield _sentence(line[start:end], within(spans, start, end), within(held, start, end), split)
        yield Kept(line[end:last])


def merged(spans: Iterable[Span]) -> list[Span]:
    """In order, and without overlaps."""
    whole: list[Span] = []
    for start, end in sorted(spans):
        if whole and start < whole[-1][1]:
            start, end = whole[-1][0], max(end, whole.pop()[1])
        whole.append((start, end))
    return whole


def within(spans: Sequence[Span], start: int, end: int) -> list[Span]:
    """The parts of ordered spans that lie in a stretch, counted from its start."""
    near = spans[max(0, bisect_left(spans, (start,)) - 1) : bisect_left(spans, (end,))]
    return [(max(i, start) - start, min(j, end) - start) for i, j in near if j > start]


def _sentence(
    text: str, protected: Sequence[Span], quotations: Sequence[Span], split: bool
) -> Sentence | Kept:
    prose = _without(text, protected)
    found = [word for word in words(prose) if not word[0].isdigit()]
    if not (found if split else words(text)):
        return Kept(text)
    if quotations and not words(_without(text, quotations)):
        return Kept(text, QUOTATION)
    if split and len(found) == 1 and not protected:
        return Kept(text, "one word")
    if split and not is_english(prose):
        return Kept(text, "not English")
    return Sentence.of(text, protected, quotations) or Kept(text, "too much code")


def _without(text: str, spans: Sequence[Span]) -> str:
    return legible(Revision(text, tuple(Edit(*span, "") for span in spans)).text)


def _joined(pieces: Layout, results: Iterator[Result]) -> Result:
    originals = [piece.original for piece in pieces]
    starts = accumulate(map(len, originals), initial=0)
    placed = [
        (piece, start, piece.sound(next(results)))
        for piece, start in zip(pieces, starts, strict=False)
        if isinstance(piece, Sentence)
    ]
    own = [result for *_, result in placed]

    def spell(rewrites: Iterator[str]) -> str:
        return "".join(
            p.original if isinstance(p, Kept) else p.restore(next(rewrites)) for p in pieces
        )

    skipped = [*(p.skipped for p in pieces if isinstance(p, Kept)), *(r.skipped for r in own)]
    return Result(
        "".join(originals),
        spell(result.text for result in own),
        path=tuple(s.shown(step) for s, _, r in placed for step in r.path),
        skipped="; ".join(dict.fromkeys(filter(None, skipped))) or None,
        rejected=tuple(dict.fromkeys(rule for result in own for rule in result.rejected)),
        reward_calls=sum(result.reward_calls for result in own),
        alternatives=tuple(
            Alternative(spell(each.text for each in row), fmean(each.reward for each in row))
            for row in _by_rank(own)
        ),
        edits=tuple(s.placed(e, at) for s, at, r in placed for e in r.edits),
        taken_back=tuple(s.placed(e, at) for s, at, r in placed for e in r.taken_back),
        why=tuple(s.explained(why) for s, _, r in placed for why in r.why),
    )


def _by_rank(results: Sequence[Result]) -> Iterator[list[Alternative]]:
    """Every sentence's best alternative, then its second, and so on. One with fewer repeats."""
    ranked = [result.alternatives or (Alternative(result.text, 0.0),) for result in results]
    for rank in range(max((len(result.alternatives) for result in results), default=0)):
        yield [options[min(rank, len(options) - 1)] for options in ranked]
