"""Similar words, by the vectors of a spaCy model."""

import numpy as np
import wordfreq

from grs_rl.errors import UsageError
from grs_rl.models.parsers import load_spacy
from rewards.meaning import Vectors, unit

_COMMON_WORDS = 10_000


class WordVectors:
    def __init__(self, name: str, neighbours: int = 10) -> None:
        self._vocabulary = load_spacy(name).vocab
        if not len(self._vocabulary.vectors):
            raise UsageError(f"the spaCy model {name} has no word vectors; use en_core_web_md")
        common = wordfreq.top_n_list("en", _COMMON_WORDS)
        self._words = [w for w in common if w.isalpha() and self._vocabulary.has_vector(w)]
        self._table = np.stack([self._direction(word) for word in self._words])
        self._count = neighbours

    def vector(self, word: str) -> Vectors:
        return np.asarray(self._vocabulary.get_vector(word))

    def similarity(self, first: str, second: str) -> float:
        return float(self._direction(first) @ self._direction(second))

    def neighbours(self, word: str) -> list[str]:
        """The nearest common words, since only those can make a sentence easier."""
        nearest = np.argsort(-(self._table @ self._direction(word)), kind="stable")
        return [self._words[index] for index in nearest[: self._count]]

    def _direction(self, word: str) -> Vectors:
        return unit(self.vector(word))
