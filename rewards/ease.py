"""The effort that a text takes to read, and the share of it that a rewrite saves."""

import re

from rewards.mentions import names
from rewards.spelling import as_american
from rewards.text import FUNCTION_WORDS, plain_words, sentences, words, zipf

_EVERYDAY, _RAREST = 5.0, 2.5
"""On the Zipf scale: "buy" is about 5, and "procure" 3."""
_EFFORT_OF_RARITY = 2.0
_SHORT_SENTENCE = 8
_EFFORT_OF_DISTANCE = 0.06

_NEGATED = ("n't", "cannot")
_TWO_WORDS = re.compile(r"cannot|.+'(?:t|s|re|ve|ll|d|m)")


def ease(source: str, candidate: str) -> float:
    """0 for a copy, and below 0 for a rewrite that is harder.

    A rewrite with fewer content words is charged as if its sentences had gone on until it had the
    source's number, so that saying less saves at most the function words that go with it.
    """
    exempt = names(source)
    before = effort(source, exempt)
    stretch = max(1.0, _content(source) / max(1, _content(candidate)))
    return 1 - effort(candidate, exempt, stretch) / before if before and words(candidate) else 0.0


def effort(text: str, exempt: set[str], stretch: float = 1.0) -> float:
    """Each word costs 1, more if it is rare, and more the further it is into a long sentence."""
    total = 0.0
    for sentence in sentences(text):
        found = words(sentence.lower().replace("’", "'"))
        length = len(found) + sum(bool(_TWO_WORDS.fullmatch(word)) for word in found)
        bare = (word.partition("'")[0] for word in found if not word.endswith(_NEGATED))
        rarity = sum(_rarity(word) for word in bare if word.isalpha() and word not in exempt)
        distance = max(0, stretch * length - _SHORT_SENTENCE) ** 2 / 2
        total += stretch * (length + _EFFORT_OF_RARITY * rarity) + _EFFORT_OF_DISTANCE * distance
    return total


def _content(text: str) -> int:
    bare = (word.partition("'")[0] for word in plain_words(text) if not word.endswith(_NEGATED))
    return sum(word not in FUNCTION_WORDS for word in bare)


def _rarity(word: str) -> float:
    """A British word is as easy as its American spelling, so that respelling earns nothing."""
    return max(0.0, _EVERYDAY - max(_RAREST, zipf(word), *map(zipf, as_american(word))))
