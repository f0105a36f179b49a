"""The one alignment of a rewrite with its source.

Tokens that both share are anchors, and what lies between two anchors is either the source's or the
rewrite's, spaces and capitals included. So any subset of the edits is as well spelled as the whole.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import pairwise, takewhile

from rewards.edits import Edit, Kind, Revision, Span
from rewards.text import FUNCTION_WORDS, plain_words, stem

MAX_ALIGNED_TOKENS = 600
"""Matching takes quadratic time, so a longer stretch of differences is one edit."""

_TOKEN = re.compile(r"[^\W_]+(?:['’-][^\W_]+|(?<=\d)[.,:]\d[^\W_]*)*|\S")
_STOP = re.compile(r"[.!?][\"'”’)\]]*\s")
_ARTICLE_AND_WORD = re.compile(r"(?:\b[Aa]n? )?\S+")
_ARTICLES = {"a", "an"}


@dataclass(frozen=True)
class _Hunk:
    """A span of the source, and the span of the rewrite that takes its place."""

    source: str
    rewrite: str
    old_span: Span
    new_span: Span

    @property
    def old(self) -> str:
        return self.source[slice(*self.old_span)]

    @property
    def new(self) -> str:
        return self.rewrite[slice(*self.new_span)]

    @property
    def splits(self) -> bool:
        before = _STOP.findall(self.source, self.old_span[0], self.old_span[1] + 1)
        after = _STOP.findall(self.rewrite, self.new_span[0], self.new_span[1] + 1)
        return len(after) > len(before)

    def through(self, last: "_Hunk") -> "_Hunk":
        spans = (self.old_span[0], last.old_span[1]), (self.new_span[0], last.new_span[1])
        return _Hunk(self.source, self.rewrite, *spans)

    def edit(self) -> Edit:
        return Edit(*self.old_span, self.new, _kind(self))


def align(source: str, rewrite: str) -> Revision:
    """The edits that give `rewrite` exactly. Those that only work together are one."""
    hunks = list(_hunks(source, rewrite))
    reach = list(range(len(hunks)))
    for find in (_neighbours, _moves, _brackets, _split_halves):
        for first, last in find(hunks):
            reach[first] = max(reach[first], last)
    edits, first, last = [], 0, 0
    for at, hunk in enumerate(hunks):
        last = max(last, reach[at])
        if at == last:
            edits.append(hunks[first].through(hunk).edit())
            first = at + 1
    return Revision(source, tuple(edits))


def differences(source: str, rewrite: str) -> Revision:
    """The smallest edits, before those that belong together are joined."""
    return Revision(source, tuple(hunk.edit() for hunk in _hunks(source, rewrite)))


def gone_and_new(old: str, new: str) -> tuple[Counter[str], Counter[str]]:
    """The words that only `old` has, and those that only `new` has."""
    before, after = Counter(plain_words(old)), Counter(plain_words(new))
    return before - after, after - before


def _hunks(source: str, rewrite: str) -> Iterator[_Hunk]:
    ends = ((len(source),) * 2, (len(rewrite),) * 2)
    anchors = [((0, 0), (0, 0)), *_shared_tokens(source, rewrite), ends]
    for ((_, i), (_, k)), ((j, _), (m, _)) in pairwise(anchors):
        if source[i:j] == rewrite[k:m]:
            continue
        while i < j and k < m and source[i] == rewrite[k] and source[i].isspace():
            i, k = i + 1, k + 1
        while i < j and k < m and source[j - 1] == rewrite[m - 1] and source[j - 1].isspace():
            j, m = j - 1, m - 1
        yield from _word_for_word(_Hunk(source, rewrite, (i, j), (k, m)))


def _shared_tokens(source: str, rewrite: str) -> list[tuple[Span, Span]]:
    left, right = (list(_TOKEN.finditer(text)) for text in (source, rewrite))
    old, new = ([token[0] for token in side] for side in (left, right))
    blocks: Sequence[tuple[int, int, int]]
    if max(len(old), len(new)) <= MAX_ALIGNED_TOKENS:
        blocks = SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
    else:
        head = _shared_start(old, new)
        tail = _shared_start(old[head:][::-1], new[head:][::-1])
        blocks = [(0, 0, head), (len(old) - tail, len(new) - tail, tail)]
    pairs = ((i + step, k + step) for i, k, size in blocks for step in range(size))
    return [(left[i].span(), right[k].span()) for i, k in pairs]


def _shared_start(old: Sequence[str], new: Sequence[str]) -> int:
    return sum(takewhile(bool, map(str.__eq__, old, new)))


def _word_for_word(hunk: _Hunk) -> list[_Hunk]:
    """Content words that each take another's place read well alone, so each is its own hunk."""
    old = list(_ARTICLE_AND_WORD.finditer(hunk.source, *hunk.old_span))
    new = list(_ARTICLE_AND_WORD.finditer(hunk.rewrite, *hunk.new_span))
    if not 1 < len(old) == len(new):
        return [hunk]
    parts = [
        _Hunk(hunk.source, hunk.rewrite, a.span(), b.span()) for a, b in zip(old, new, strict=True)
    ]
    spaced = [" ".join(word[0] for word in side) for side in (old, new)] == [hunk.old, hunk.new]
    return parts if spaced and all(map(_is_word_swap, parts)) else [hunk]


def _is_word_swap(hunk: _Hunk) -> bool:
    sides = [hunk.old, hunk.new]
    if not all(map(_ARTICLE_AND_WORD.fullmatch, sides)) or sides[0] == sides[1]:
        return False
    old, new = (side.split()[-1] for side in sides)
    content = all(word.isalpha() and word.lower() not in FUNCTION_WORDS for word in (old, new))
    return content and old[0].islower() == new[0].islower()


def _neighbours(hunks: Sequence[_Hunk]) -> Iterator[tuple[int, int]]:
    """Hunks with only marks between them, or one function word where neither is a plain swap."""
    for at, (first, second) in enumerate(pairwise(hunks)):
        gap = first.source[first.old_span[1] : second.old_span[0]]
        between, swaps = plain_words(gap), _is_word_swap(first) + _is_word_swap(second)
        if _STOP.search(gap) or len(between) > 1 or not FUNCTION_WORDS.issuperset(between):
            continue
        if swaps < (1 if between else 2):
            yield at, at + 1


def _moves(hunks: Sequence[_Hunk]) -> Iterator[tuple[int, int]]:
    """A hunk that a content word leaves, and the one where it arrives."""
    waiting: dict[tuple[str, int], int] = {}
    for at, hunk in enumerate(hunks):
        for side, words in enumerate(gone_and_new(hunk.old, hunk.new)):
            for root in map(stem, words.keys() - FUNCTION_WORDS):
                if (root, 1 - side) in waiting:
                    yield waiting.pop((root, 1 - side)), at
                else:
                    waiting[root, side] = at


def _brackets(hunks: Sequence[_Hunk]) -> Iterator[tuple[int, int]]:
    """Hunks that change the two ends of a bracket or a quotation."""

    def depth(text: str, opening: str, closing: str) -> int:
        return text.count(opening) - (text.count(closing) if opening != closing else 0)

    for opening, closing in ("()", "[]", "“”", '""'):
        first, open_ones = 0, 0
        for at, hunk in enumerate(hunks):
            change = depth(hunk.new, opening, closing) - depth(hunk.old, opening, closing)
            first = first if open_ones else at
            open_ones = (open_ones + change) % 2 if opening == closing else open_ones + change
            if change and not open_ones:
                yield first, at


def _split_halves(hunks: Sequence[_Hunk]) -> Iterator[tuple[int, int]]:
    """A split, and the hunk that makes its first half a sentence by losing "Although" or ","."""
    prepared = None
    for at, hunk in enumerate(hunks):
        gone, new = gone_and_new(hunk.old, hunk.new)
        if hunk.splits:
            if prepared is not None:
                yield prepared, at
            prepared = None
        elif FUNCTION_WORDS.issuperset(gone + new) and ("," in hunk.old or not hunk.old_span[0]):
            prepared = at


def _kind(hunk: _Hunk) -> Kind:
    if hunk.splits:
        return "split"
    before, after = (
        [word for word in plain_words(text) if word not in FUNCTION_WORDS]
        for text in (hunk.old, hunk.new)
    )
    shared = set(before).intersection(after)
    orders = [[word for word in dict.fromkeys(side) if word in shared] for side in (before, after)]
    if orders[0] != orders[1]:
        return "move"
    gone, new = (words.keys() - _ARTICLES for words in gone_and_new(hunk.old, hunk.new))
    if not new and (gone or not hunk.new):
        return "cut"
    return "addition" if not gone and (new or not hunk.old) else "swap"
