"""Flesch-Kincaid grade level, counted as EASSE counts it: punctuation marks are words.

Ending a sentence at "Dr.", as EASSE does, lowers the grade of ASSET's sources by 0.4.
"""

import re
from itertools import pairwise

from grs_rl.evaluation.sari import tokens
from rewards.readability import syllables
from rewards.text import plain_words, sentences

_STOPS = (".", "!", "?")
_CONTINUES_SENTENCE = (*_STOPS, '"', "'", "''", ")", "]", "}")
_ABBREVIATION = re.compile(
    r"\b(?:(?:[A-Za-z]\.){1,5}[A-Za-z]\b(?:\.(?!$))?"
    r"|[a-z]{2,6}\.(?= \w)|[A-Z][a-z]{1,3}\.(?= [A-Z\d]))"
)
"""Inside a sentence: "U.S.", "etc." and "Dr."."""


def fkgl_counts(source: str, text: str) -> tuple[int, int, int]:
    """The sentences, words and syllables of `text`.

    To EASSE, the stop in "Dr." ends a sentence. Published grades count the sources' abbreviations
    so, and we follow them that far. One that a rewrite brings in does not lower its grade.
    """
    found, known = tokens(text), set(plain_words(source))
    breaks = sum(a in _STOPS and b not in _CONTINUES_SENTENCE for a, b in pairwise(found))
    new = [each for each in _abbreviations(text) if each.replace(".", "").lower() not in known]
    own = [each for each in _abbreviations(source) if "." in each[:-1]]
    brought_in = max(0, "".join(new).count(".") - "".join(own).count("."))
    return max(0, breaks - brought_in) + bool(found), len(found), sum(map(syllables, found))


def _abbreviations(text: str) -> list[str]:
    return [found for each in sentences(text) for found in _ABBREVIATION.findall(each)]


def fkgl(sentence_count: float, words: float, syllable_count: float) -> float:
    if not words:
        return 0.0
    return max(0.0, 0.39 * words / sentence_count + 11.8 * syllable_count / words - 15.59)
