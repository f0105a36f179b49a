"""A rewrite as separate edits of its source, any of which can be taken back."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import combinations, islice

from rewards.text import FUNCTION_WORDS

_MOST_TRIES = 256


@dataclass(frozen=True)
class Hunk:
    """The source's words from `start` to `end` become `words`."""

    start: int
    end: int
    words: tuple[str, ...]


def hunks(source: str, rewrite: str) -> list[Hunk]:
    """Edits that are one word apart are one hunk, since they seldom read well alone.

    A content word in another's place does, so it is always a hunk of its own.
    """
    before, after = source.split(), rewrite.split()
    found: list[Hunk] = []
    joinable = False
    for kind, i, j, k, m in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        if kind == "equal":
            continue
        word_for_word = j - i == m - k and all(map(_is_swap, before[i:j], after[k:m]))
        if word_for_word:
            found += [Hunk(at, at + 1, (word,)) for at, word in enumerate(after[k:m], i)]
        elif joinable and i - found[-1].end <= 1:
            last = found.pop()
            found.append(Hunk(last.start, j, (*last.words, *before[last.end : i], *after[k:m])))
        else:
            found.append(Hunk(i, j, tuple(after[k:m])))
        joinable = not word_for_word
    return found


def apply(source: str, chosen: Collection[Hunk]) -> str:
    words = source.split()
    for hunk in sorted(chosen, key=lambda hunk: -hunk.start):
        words[hunk.start : hunk.end] = hunk.words
    return " ".join(words)


def partial_rewrites(source: str, rewrite: str) -> Iterator[str]:
    """The rewrite with one edit taken back, then with two, and so on while one is left."""
    edits = hunks(source, rewrite)
    choices = (c for count in range(len(edits) - 1, 0, -1) for c in combinations(edits, count))
    return (apply(source, chosen) for chosen in islice(choices, _MOST_TRIES))


def _is_swap(old: str, new: str) -> bool:
    bare = old.rstrip(".,;:"), new.rstrip(".,;:")
    same_marks = old.removeprefix(bare[0]) == new.removeprefix(bare[1])
    return same_marks and all(w.isalpha() and w.islower() and w not in FUNCTION_WORDS for w in bare)
