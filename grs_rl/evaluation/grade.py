"""The Flesch-Kincaid grade as editors' tools count it. `fkgl` counts as research papers do.

It follows `textstat`, except that syllables come from spelling, a paragraph's end also ends a
sentence, and headings and very short cells are left out.
"""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from grs_rl.data.pasted import legible
from grs_rl.evaluation.fkgl import fkgl

WORD = re.compile(r"[^\W_]+(?:(?:['’.@‐‑-]|://|/|(?<=\d)[,:](?=\d))[^\W_]+)*")
"""A compound, a contraction, a number and an address are each one word."""

FEWEST_WORDS = 3
_VOWELS = re.compile(r"[aeiouy]+")
_SILENT = re.compile(
    r"""(?: [^aeiouylr] | [aeiouylr]l | [aeiouyr]r | [gq]u ) e$
    | (?: [^aeiouylrtd] | [aeiouylr]l | [aeiouyr]r | [gq]u ) ed$
    | (?: [^aeiouylrscgxzh] | [aeiouylr]l | [aeiouyr]r | [gq]u | th ) es$
    | (?<=\w) [aeiouy][^aeiouy]{1,2}(?<![^aeiouy]l) e
      (?= (?:ly|ty|ments?|ful|fully|less|ness)$ )
    | ^(?:some|home|there|life|fire|safe|where|care|base|time)(?=[^aeiouydlrs]\w\w)
    | ^every(?!o) | ically$ | ^busi(?=ness)""",
    re.VERBOSE,
)
_TWO_SOUNDS = re.compile(
    r"""(?<![cst])i(?=a) | (?<=[ct])i(?=at) | (?<![cgnstxlh])i(?=o) | i(?=um|et)
    | (?<![gq])u(?=[ao]) | [aeiouy](?=ing) | [aeou]y(?=[aio](?!ng)|er) | (?<=\w\w)i(?=e(?:r|st)$)
    | (?<=\w\w)e(?=[ao]s?$) | cre(?=at(?!u)) | s(?=ms?$) | [dsz](?=n't$) | ^ge(?=o[^r])
    | (?<=sc)i(?=en) | (?<=[rdl])i(?=en[ct]) | (?<=oy)e(?=e) | (?<=^re)a(?=li)""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Counts:
    sentences: int = 0
    words: int = 0
    syllables: int = 0

    @property
    def grade(self) -> float:
        return fkgl(max(1, self.sentences), self.words, self.syllables)

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(
            self.sentences + other.sentences,
            self.words + other.words,
            self.syllables + other.syllables,
        )

    def __sub__(self, other: "Counts") -> "Counts":
        return self + Counts(-other.sentences, -other.words, -other.syllables)


def count(*paragraphs: str) -> Counts:
    """As `textstat` does, any stop after three words ends a sentence, even one in "3.5".

    So does a paragraph's end, or else a list without stops would be one long sentence.
    """
    texts = list(map(legible, paragraphs))
    pieces = (piece for text in texts for piece in re.split("[.!?]", text))
    sentences = sum(len(WORD.findall(piece)) >= FEWEST_WORDS for piece in pieces)
    words = [word for text in texts for word in WORD.findall(text)]
    return Counts(sentences, len(words), sum(map(syllables, words)))


def worth_grading(paragraphs: Sequence[str]) -> list[str]:
    """A cell or a label of a word or two has no sentence, and would lengthen the others'."""
    whole = [text for text in paragraphs if count(text).sentences]
    return whole or list(filter(WORD.search, paragraphs))


@lru_cache(maxsize=100_000)
def syllables(word: str) -> int:
    """From the spelling. A number or an address has one."""
    if re.search(r"[.@]", word):
        return 1
    unaccented = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", word))
    parts = re.findall(
        r"[a-z]+(?:'t)?", re.sub(r"'(?!t)\w+", "", unaccented.lower().replace("’", "'"))
    )
    return max(1, sum(map(_sounded, parts)))


def _sounded(part: str) -> int:
    groups, more, fewer = (len(each.findall(part)) for each in (_VOWELS, _TWO_SOUNDS, _SILENT))
    return max(1, groups + more - fewer)
