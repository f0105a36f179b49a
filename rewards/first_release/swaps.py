"""Which word may stand in for which. A model's worst words are nouns that nobody vouches for.

A line of `swaps.tsv` has a word, its other forms, its close and loose stand-ins, and its opposites.
`scripts/build_swaps.py` makes it, and the two lists of words beside it.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from rewards.alignment import gone_and_new
from rewards.first_release import facts
from rewards.first_release.omissions import needed_words
from rewards.text import FUNCTION_WORDS, plain_words, stem

SWAPS_FILE = Path(__file__).with_name("swaps.tsv")
NON_NOUNS_FILE = Path(__file__).with_name("non_nouns.txt")
ABSTRACT_NOUNS_FILE = Path(__file__).with_name("abstract_nouns.txt")

_FREE_WORDS = FUNCTION_WORDS | {"like", "called", "back"}


class Swaps(NamedTuple):
    forms: tuple[str, ...] = ()
    close: tuple[str, ...] = ()
    loose: tuple[str, ...] = ()
    """Vaguer, as "book" is for "novel". A rule, a condition or a denial takes none of them."""
    opposites: tuple[str, ...] = ()

    def stand_ins(self, in_statement: bool) -> tuple[str, ...]:
        return self.close + self.loose if in_statement else self.close


def swaps(word: str) -> Swaps:
    return Swaps(*(tuple(cell.split()) for cell in _table().get(word, "").split("\t")))


def is_seldom_noun(word: str) -> bool:
    return word in _listed(NON_NOUNS_FILE)


def is_open(word: str, in_statement: bool) -> bool:
    """A statement's verbs, adjectives and abstract nouns are the model's to replace as it likes."""
    return in_statement and (is_seldom_noun(word) or word in _listed(ABSTRACT_NOUNS_FILE))


def unvouched(source: str, candidate: str) -> set[str]:
    """New content words that are not open, and stand in for none of those that are gone."""
    before, after = plain_words(source), plain_words(candidate)
    in_statement = facts.is_statement(source)
    gone, _ = gone_and_new(source, candidate)
    known = set(map(stem, before)).union(*(_accepted(word, in_statement) for word in gone))
    new = (word for word in after if word.isalpha() and stem(word) not in known)
    return {word for word in new if word not in _FREE_WORDS and not is_open(word, in_statement)}


def unreplaced(source: str, candidate: str) -> set[str]:
    """Needed words that are not open, and are gone with no listed stand-in."""
    in_statement, said = facts.is_statement(source), set(map(stem, plain_words(candidate)))
    return {
        word
        for word in needed_words(source, candidate)
        if word.isalpha() and stem(word) not in said
        if said.isdisjoint(_accepted(word, in_statement))
        if not (is_open(word, in_statement) or facts.is_logical(word))
    }


def _accepted(word: str, in_statement: bool) -> set[str]:
    """The stems of its other forms and of its stand-ins."""
    listed = swaps(word)
    return set(map(stem, listed.forms + listed.stand_ins(in_statement)))


@cache
def _table() -> dict[str, str]:
    lines = SWAPS_FILE.read_text(encoding="utf-8").splitlines()
    return dict(line.split("\t", 1) for line in lines)


@cache
def _listed(path: Path) -> frozenset[str]:
    return frozenset(path.read_text(encoding="utf-8").split())
