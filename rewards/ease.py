"""The effort that a text takes to read, and the share of it that a rewrite saves."""

from rewards.mentions import names
from rewards.spelling import as_american
from rewards.text import FUNCTION_WORDS, sentences, words, zipf

_EVERYDAY, _RAREST = 5.0, 2.5
"""On the Zipf scale: "buy" is about 5, and "procure" 3."""
_EFFORT_OF_RARITY = 2.0
_SHORT_SENTENCE = 4.5
"""In content words, which are a little over half of all."""
_EFFORT_OF_DISTANCE = 0.2

_NEGATED = ("n't", "cannot")


def ease(source: str, candidate: str) -> float:
    """0 for a copy, and below 0 for a rewrite that is harder.

    A rewrite with fewer content words is charged as if its sentences had gone on until it had the
    source's number, so that saying less saves nothing, unless it is rare words that go.
    """
    exempt = names(source)
    before = effort(source, exempt)
    stretch = max(1.0, _content(source) / max(1, _content(candidate)))
    return 1 - effort(candidate, exempt, stretch) / before if before and words(candidate) else 0.0


def effort(text: str, exempt: set[str], stretch: float = 1.0) -> float:
    """A content word costs 1, and more the further it is into a long sentence. Rarity costs extra.

    Function words are free, or a policy would learn to write like a telegram.
    """
    total = 0.0
    for sentence in sentences(text):
        length = _content(sentence)
        rarity = sum(
            _rarity(word) for word in _bare(sentence) if word.isalpha() and word not in exempt
        )
        distance = max(0, stretch * length - _SHORT_SENTENCE) ** 2 / 2
        total += stretch * (length + _EFFORT_OF_RARITY * rarity) + _EFFORT_OF_DISTANCE * distance
    return total


def _content(text: str) -> int:
    return sum(word not in FUNCTION_WORDS for word in _bare(text))


def _bare(text: str) -> list[str]:
    """Without what follows an apostrophe, so that a contraction saves nothing."""
    found = words(text.lower().replace("’", "'"))
    return [word.partition("'")[0] for word in found if not word.endswith(_NEGATED)]


def _rarity(word: str) -> float:
    """A British word is as easy as its American spelling, so that respelling earns nothing."""
    return max(0.0, _EVERYDAY - max(_RAREST, zipf(word), *map(zipf, as_american(word))))
