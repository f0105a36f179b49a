"""Let a simplifier of clean sentences take real text, and give back everything else untouched."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from statistics import fmean

from grs_rl.documents.manner import in_source_manner
from grs_rl.documents.masking import FOOTNOTE, Sentence, protected_spans
from grs_rl.systems.result import Alternative, Result, Simplifier
from rewards.edits import Edit, Revision, Span
from rewards.text import FUNCTION_WORDS, segments, words, zipf

MARKED_LINE = re.compile(r"\s*(?:#{1,6}\s|```|~~~|\|)")
_MARKER = re.compile(
    r"\s*(?:(?:>|[-*+•–](?:\s+\[[ xX]\])?(?=\s)|\(?(?:\d{1,3}|[a-z])[.)](?=\s))\s*)*"
)
_CLOSING_PUNCTUATION = re.compile(rf"[.!?:;,…][\"'”’)\]*_]*(?:{FOOTNOTE})*$")
_CLOSING_NOTES = re.compile(rf"(?<=[.!?])(?:{FOOTNOTE})+(?!\S)")
_MAX_HEADING_WORDS = 8
_COMMON = 3.0

Layout = Sequence[Sentence | str]
"""Sentences to simplify and strings to keep, which together spell a text."""


@dataclass(frozen=True)
class Prose:
    simplify: Simplifier
    split: bool = True
    """Off, each line is one sentence, whatever it looks like."""
    has_headings: bool = True
    """Off, a short line without closing punctuation is a sentence too, if it stands alone."""

    def __call__(self, lines: Sequence[str]) -> list[Result]:
        if isinstance(lines, str):
            raise TypeError("a simplifier takes a list of texts, not one string")
        return simplified(self.simplify, [list(self._layout(line)) for line in lines], self.split)

    def _layout(self, text: str) -> Iterator[Sentence | str]:
        is_document = self.has_headings or "\n" in text.strip()
        for line in re.split(r"([\r\n]+)", text):
            start = marker_length(line) if self.split else 0
            if self.split and (is_heading(line) if is_document else MARKED_LINE.match(line)):
                yield line
            else:
                yield line[:start]
                yield from layout(line[start:], split=self.split)


def simplified(simplify: Simplifier, layouts: Sequence[Layout], split: bool) -> list[Result]:
    """A result for each text, from one call. Unsplit, as test sets are, it is the model's own."""
    masked = [p.masked for pieces in layouts for p in pieces if isinstance(p, Sentence)]
    own = simplify(masked) if masked else []
    results = map(in_source_manner, own) if split else iter(own)
    return [_joined(pieces, results) for pieces in layouts]


def layout(line: str, opaque: Sequence[Span] = (), split: bool = True) -> Iterator[Sentence | str]:
    """The splitter reads a copy in which no protected span can end a sentence."""
    bare = _CLOSING_NOTES.sub(lambda match: " " * len(match[0]), line)
    spans = protected_spans(bare, opaque)
    plain = Revision(bare, tuple(Edit(i, j, "X" * (j - i)) for i, j in spans)).text
    cuts = accumulate(map(len, segments(plain) if split else [plain]), initial=0)
    for first, last in pairwise(cuts):
        start = last - len(plain[first:last].lstrip())
        end = start + len(plain[start:last].rstrip())
        within = spans[bisect_left(spans, (start,)) : bisect_left(spans, (end,))]
        core, own = line[start:end], [(i - start, j - start) for i, j in within]
        prose = Revision(core, tuple(Edit(*span, "") for span in own)).text
        english = _is_english(prose, 1 if own else 2) if split else words(core)
        sentence = Sentence.of(core, own) if english else None
        yield from (line[first:start], sentence or core, line[end:last])


def marker_length(line: str) -> int:
    """Of the indentation, bullets, numbers and quote marks that a line opens with."""
    return marker.end() if (marker := _MARKER.match(line)) else 0


def is_heading(line: str) -> bool:
    return bool(MARKED_LINE.match(line)) or reads_as_heading(line[marker_length(line) :].strip())


def reads_as_heading(body: str, listed: bool = False) -> bool:
    """Without closing punctuation, and in title case or, outside a list or a table, short."""
    content = [word for word in words(body) if word.lower() not in FUNCTION_WORDS]
    titled = not any(word[0].islower() for word in content)
    short = not listed and len(body.split()) <= _MAX_HEADING_WORDS
    return not _CLOSING_PUNCTUATION.search(body) and (titled or short)


def _is_english(sentence: str, least: int) -> bool:
    """Enough words, and a sign of English grammar or mostly common English words."""
    found = [word.lower() for word in words(sentence.replace("’", "'")) if not word[0].isdigit()]
    common = sum(word.isascii() and zipf(word) >= _COMMON for word in found)
    grammar = any(len(word) > 1 and word in FUNCTION_WORDS for word in found)
    return len(found) >= least and common >= len(found) * (0.4 if grammar else 0.9)


def _joined(pieces: Layout, results: Iterator[Result]) -> Result:
    originals = [p if isinstance(p, str) else p.original for p in pieces]
    starts = accumulate(map(len, originals), initial=0)
    placed = [
        (piece, start, piece.sound(next(results)))
        for piece, start in zip(pieces, starts, strict=False)
        if isinstance(piece, Sentence)
    ]
    own = [result for *_, result in placed]

    def spell(rewrites: Iterator[str]) -> str:
        return "".join(p if isinstance(p, str) else p.restore(next(rewrites)) for p in pieces)

    return Result(
        "".join(originals),
        spell(result.text for result in own),
        path=tuple(s.shown(step) for s, _, r in placed for step in r.path),
        skipped=next((result.skipped for result in own if result.skipped), None),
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
