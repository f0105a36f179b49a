"""Similar words, by the vectors of a spaCy model or of a sentence encoder."""

from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np
import wordfreq

from grs_rl.errors import UsageError
from grs_rl.models.parsers import load_spacy
from rewards.cache import Cached
from rewards.meaning import Vectors, unit

_COMMON_WORDS = 10_000
_NEIGHBOURS = 10


def spacy_vector(name: str) -> Callable[[str], Vectors]:
    vocabulary = load_spacy(name).vocab
    if not len(vocabulary.vectors):
        raise UsageError(f"the spaCy model {name} has no word vectors; use en_core_web_md")
    return lambda word: np.asarray(vocabulary.get_vector(word))


class WordVectors:
    def __init__(self, embed: Callable[[list[str]], Sequence[Vectors]]) -> None:
        self._directions = Cached[str, Vectors](lambda words: list(map(unit, embed(words))))

    def learn(self, words: Sequence[str]) -> None:
        """Embed many words at once, which is faster than as they are asked for."""
        self._directions(words)

    def similarity(self, first: str, second: str) -> float:
        one, other = self._directions([first, second])
        return float(one @ other)

    def neighbours(self, word: str) -> list[str]:
        """The nearest common words, since only those can make a sentence easier."""
        words, table = self._common
        nearest = np.argsort(-(table @ self._directions([word])[0]), kind="stable")
        return [words[index] for index in nearest[:_NEIGHBOURS]]

    @cached_property
    def _common(self) -> tuple[list[str], Vectors]:
        words = [word for word in wordfreq.top_n_list("en", _COMMON_WORDS) if word.isalpha()]
        return words, np.stack(self._directions(words))
