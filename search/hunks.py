"""A rewrite as separate edits of its source, any of which can be taken back."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import combinations

_MOST_HUNKS = 8


@dataclass(frozen=True)
class Hunk:
    """The source's words from `start` to `end` become `words`."""

    start: int
    end: int
    words: tuple[str, ...]


def hunks(source: str, rewrite: str) -> list[Hunk]:
    """Edits that are one word apart are one hunk, since they seldom read well alone."""
    before, after = source.split(), rewrite.split()
    spans: list[tuple[int, int, int, int]] = []
    for kind, i, j, k, m in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        if kind == "equal":
            continue
        if spans and i - spans[-1][1] <= 1:
            i, _, k, _ = spans.pop()
        spans.append((i, j, k, m))
    return [Hunk(i, j, tuple(after[k:m])) for i, j, k, m in spans]


def apply(source: str, chosen: Collection[Hunk]) -> str:
    words = source.split()
    for hunk in sorted(chosen, key=lambda hunk: -hunk.start):
        words[hunk.start : hunk.end] = hunk.words
    return " ".join(words)


def partial_rewrites(source: str, rewrite: str) -> Iterator[str]:
    """The rewrite with one edit taken back, then with two, and so on while one is left."""
    edits = hunks(source, rewrite)
    if len(edits) <= _MOST_HUNKS:
        for count in range(len(edits) - 1, 0, -1):
            yield from (apply(source, chosen) for chosen in combinations(edits, count))
