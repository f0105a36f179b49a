"""How rare a word is, in general English or in a corpus."""

import math
from collections import Counter
from collections.abc import Iterable

from rewards.text import tokens, zipf

UNSEEN_IDF = 16.0

_WORDS_PER_SENTENCE = 18
_PUNCTUATION = {".": 0.05, ",": 0.04}
_OTHER_PUNCTUATION = 0.003


class Rarity:
    """From wordfreq's English, or from the given sentences."""

    def __init__(self, corpus: Iterable[str] = ()) -> None:
        self._counts: Counter[str] = Counter()
        self._sentences = 0
        for sentence in corpus:
            self._counts.update(tokens(sentence.lower()))
            self._sentences += 1
        self._length = (
            self._counts.total() / self._sentences if self._counts else _WORDS_PER_SENTENCE
        )

    def idf(self, word: str) -> float:
        """log2(sentences / uses of the word), and at most that of an unseen word."""
        uses = self._uses_per_sentence(word.lower())
        return min(UNSEEN_IDF, -math.log2(uses)) if uses else UNSEEN_IDF

    def log_probability(self, token: str) -> float:
        return -self.idf(token) * math.log(2) - math.log(self._length)

    def _uses_per_sentence(self, word: str) -> float:
        if self._counts:
            return self._counts[word] / self._sentences
        if not word[0].isalnum():
            return _PUNCTUATION.get(word, _OTHER_PUNCTUATION) * self._length
        return math.pow(10, zipf(word) - 9) * self._length
