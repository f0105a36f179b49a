"""Surface measures of how easy a text is, and of how much easier a rewrite made it."""

import re
from collections import Counter
from functools import lru_cache

from rewards.text import ngrams, plain_words, sentences, tokens, words, words_by_sentence

_ONE_MORE = [
    re.compile(pattern)
    for pattern in (
        *("ia", "riet", "dien", "iu", "io", "ii", "[aeiou]{3}", "[aeiouym]bl$", "^mc", "ism$"),
        "dnt$",
    )
]
_ONE_FEWER = [
    re.compile(pattern)
    for pattern in ("cial", "tia", "cius", "cious", "gui", "ion", "iou", "sia$", ".ely$")
]


@lru_cache(maxsize=100_000)
def syllables(word: str) -> int:
    """The Lingua::EN::Syllable heuristic, as EASSE applies it: with no minimum of one."""
    if word == "the":
        return 1
    stem = word.rstrip("e")
    more = sum(bool(pattern.search(stem)) for pattern in _ONE_MORE)
    fewer = sum(bool(pattern.search(stem)) for pattern in _ONE_FEWER)
    return len(re.findall("[aeiouy]+", stem)) + more - fewer


def reading_ease(source: str, text: str) -> float:
    """Flesch reading ease, floored at 0."""
    found = plain_words(text)
    if not found:
        return 0.0
    per_word = sum(max(1, syllables(word)) for word in found) / len(found)
    return max(0.0, 206.835 - 1.015 * len(found) / len(sentences(text)) - 84.6 * per_word)


def longest_sentence(source: str, candidate: str) -> float:
    """Words in the rewrite's longest sentence."""
    return max((len(words(sentence)) for sentence in sentences(candidate)), default=0)


def length(source: str, candidate: str) -> float:
    """Words and punctuation marks in the rewrite."""
    return len(tokens(candidate))


def length_ratio(source: str, candidate: str) -> float:
    """Words in the rewrite for each one in the source."""
    return len(words(candidate)) / max(1, len(words(source)))


def compression(source: str, candidate: str) -> float:
    """Characters in the rewrite for each one in the source."""
    return len(candidate) / max(1, len(source))


def changed(source: str, candidate: str) -> bool:
    """More than a copy: a new comma or capital does not count, but a split does."""
    return words_by_sentence(source) != words_by_sentence(candidate)


def rewriting(source: str, candidate: str) -> float:
    """The share of the source's word pairs that the rewrite does not keep."""
    before, after = (Counter(ngrams(plain_words(text), 2)) for text in (source, candidate))
    return (before - after).total() / max(1, before.total())
