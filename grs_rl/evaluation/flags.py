"""What makes a paragraph hard to read, found without a model."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from grs_rl.data.pasted import in_sentence_case
from grs_rl.evaluation.grade import WORD, syllables
from rewards.mentions import names
from rewards.spelling import as_american
from rewards.text import segments, zipf

LONG_SENTENCE = 25
"""The most words that a sentence has without being flagged."""

Kind = Literal["long_sentence", "hard_word", "passive"]

_RARE_BY_SYLLABLES = (3.2, 3.7, 4.0, 4.5)
"""Zipf frequencies. The longer a word is, the more common it has to be to pass."""
_ADDRESS = re.compile(r"(?<!\S)\S*(?:://|\w\.\w+/|[^\W_]_[^\W_])\S*")
_INFLECTED = re.compile(r"(\w{3,}?)(?:s|es|ed|ing)")

# The dictionary of inflections imports spaCy, and so torch, which a quick check cannot wait for.
_IRREGULAR = """beaten begun bent bitten blown borne bought bound broken brought built burnt caught
chosen cut dealt done drawn driven dug eaten fed felt flown forbidden forgiven forgotten fought
found frozen given grown heard held hidden hit hung hurt kept known laid led left lent lost made
meant met paid put read run said seen sent set shaken shot shown shut sold sought spent split spoken
spread stolen struck sung sunk swept sworn taken taught thought thrown told torn understood upheld
withdrawn withheld won worn written"""
_STATES = """aged ashamed bored concerned disabled excited interested married pleased red retired
satisfied scared supposed surprised talented tired worried"""
_PASSIVE = re.compile(
    rf"""\b(?:am|is|are|was|were|be|been|being)(?:n['’]t)?
    (?:\s+(?:not|never|also|often|always|still|then|now|already|all|being|\w+ly)){{0,3}}
    \s+(?!(?:{"|".join(_STATES.split())}|indeed|hundred|un(?!der)\w+ed|\w*[np]eed)\b)
    (?-i:[a-z]{{2,}}ed|(?:re|over|under|mis)?(?:{"|".join(_IRREGULAR.split())}))(?![\w-])""",
    re.VERBOSE | re.IGNORECASE,
)


@dataclass(frozen=True)
class Flag:
    kind: Kind
    start: int
    end: int
    text: str


def flags(paragraph: str) -> list[Flag]:
    """In the order of the text."""
    found, at = [], 0
    for sentence in unquoted_sentences(paragraph):
        for kind, start, end in _marks(in_sentence_case(sentence)):
            found.append(Flag(kind, at + start, at + end, paragraph[at + start : at + end]))
        at += len(sentence)
    return sorted(found, key=lambda flag: (flag.start, -flag.end))


def unquoted_sentences(paragraph: str) -> list[str]:
    """With spaces for quotation marks, as the splitter keeps all of a quotation in one piece."""
    return segments(re.sub('["“”‘]', " ", paragraph))


def _marks(sentence: str) -> Iterator[tuple[Kind, int, int]]:
    words, named = list(WORD.finditer(sentence)), names(sentence)
    if len(words) > LONG_SENTENCE:
        yield "long_sentence", len(sentence) - len(sentence.lstrip()), len(sentence.rstrip())
    for word in WORD.finditer(_ADDRESS.sub(lambda match: " " * len(match[0]), sentence)):
        if word[0].isalpha() and word[0].lower() not in named and _is_hard(word[0].lower()):
            yield "hard_word", *word.span()
    for passive in _PASSIVE.finditer(sentence):
        yield "passive", *passive.span()


def _is_hard(word: str) -> bool:
    """A word is as easy as the commonest of its spellings and its stem."""
    inflected = _INFLECTED.fullmatch(word)
    forms = {word, *as_american(word), *((inflected[1], inflected[1] + "e") if inflected else ())}
    return all(zipf(form) < _RARE_BY_SYLLABLES[min(syllables(form), 4) - 1] for form in forms)
