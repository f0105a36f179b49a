"""Negative lexical constraints, checked on decoded text so that no tokenisation slips past."""

from collections.abc import Iterable
from enum import Enum

from rewards.morphology import all_forms
from rewards.text import KNOWN_WORD, plain_words, stem, zipf


class Verdict(Enum):
    ALLOWED = "allowed"
    UNDECIDED = "undecided"
    """The last word is unfinished, and may yet turn out to be banned or to be another word."""
    REFUSED = "refused"


class Ban:
    """Whole words that a rewrite of `source` must avoid, in any case or inflection."""

    def __init__(self, words: Iterable[str], source: str, same_stem: bool = False) -> None:
        self.words = tuple(dict.fromkeys(words))
        plain = [part for word in self.words for part in plain_words(word)]
        self._forms = {form for word in plain for form in all_forms(word)}
        self._starts = {form[:end] for form in self._forms for end in range(1, len(form) + 1)}
        self._stems = set(map(stem, plain)) if same_stem else set()
        self._source_words = set(plain_words(source))

    def verdict(self, text: str, finished: bool) -> Verdict:
        found = plain_words(text)
        unfinished = found.pop() if found and not finished and text[-1].isalnum() else ""
        if any(map(self._refuses, found)):
            return Verdict.REFUSED
        return Verdict.UNDECIDED if unfinished in self._starts else Verdict.ALLOWED

    def _refuses(self, word: str) -> bool:
        """A model that wants a banned word will misspell it, so new words must be real ones."""
        if word in self._forms or (self._stems and stem(word) in self._stems):
            return True
        return word not in self._source_words and word.isalpha() and zipf(word) < KNOWN_WORD
