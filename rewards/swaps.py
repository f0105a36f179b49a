"""Which word may stand in for which. A model's wrong words are mostly ones that nobody vouches for.

Each line of `swaps.tsv` has a word, its other forms, its close stand-ins and its loose ones.
`scripts/build_swaps.py` makes it from paraphrase pairs and WordNet.
"""

from collections import Counter
from functools import cache
from pathlib import Path
from typing import NamedTuple

from rewards import facts
from rewards.text import FUNCTION_WORDS, plain_words, stem

SWAPS_FILE = Path(__file__).with_name("swaps.tsv")

FREE_WORDS = FUNCTION_WORDS | {"like", "called", "back"}
"""Words that any rewrite may bring in."""


class Swaps(NamedTuple):
    forms: tuple[str, ...] = ()
    close: tuple[str, ...] = ()
    loose: tuple[str, ...] = ()
    """Vaguer, as "book" is for "novel". A rule, a condition or a denial takes none of them."""

    def stand_ins(self, in_statement: bool) -> tuple[str, ...]:
        return self.close + self.loose if in_statement else self.close


def swaps(word: str) -> Swaps:
    return Swaps(*(tuple(cell.split()) for cell in _table().get(word, "").split("\t")))


def unvouched(source: str, candidate: str) -> set[str]:
    """New content words that stand in for none of those that are gone."""
    before, after = plain_words(source), plain_words(candidate)
    in_statement = facts.is_statement(source)
    gone = map(swaps, Counter(before) - Counter(after))
    offered = [new for listed in gone for new in listed.forms + listed.stand_ins(in_statement)]
    known = set(map(stem, before + offered))
    return {w for w in after if w.isalpha() and w not in FREE_WORDS and stem(w) not in known}


@cache
def _table() -> dict[str, str]:
    lines = SWAPS_FILE.read_text(encoding="utf-8").splitlines()
    return dict(line.split("\t", 1) for line in lines)
