"""The forms of an English word."""

import sys
from functools import cache, lru_cache
from importlib import import_module
from importlib.metadata import distribution
from types import ModuleType
from typing import Any

_INFLECTED_TAGS = ("NNS", "VBD", "VBG", "VBN", "VBZ", "JJR", "JJS", "RBR", "RBS")
_REGULAR_ENDINGS = (("", "s"), ("y", "ies"), ("sis", "ses"), ("e", "es", "ed", "ing"))


@lru_cache(maxsize=100_000)
def inflect(lemma: str, tag: str) -> str:
    """The form of `lemma` for a Penn Treebank tag."""
    forms = _inflector().getInflection(lemma, tag) if tag in _INFLECTED_TAGS else ()
    return str(forms[0]) if forms else lemma


@lru_cache(maxsize=100_000)
def all_forms(word: str) -> frozenset[str]:
    """Every inflection of every lemma that `word` could have, in lower case."""
    word = word.lower()
    lemmas = {lemma for found in _lemmatizer().getAllLemmas(word).values() for lemma in found}
    if not lemmas:
        return _regular_forms(word)
    forms = (
        form
        for lemma in lemmas
        for group in _inflector().getAllInflections(lemma).values()
        for form in group
    )
    return frozenset({word, *lemmas, *forms})


def _regular_forms(word: str) -> frozenset[str]:
    """For a word that the dictionary lacks, as it lacks many terms of law and medicine."""
    forms = {word}
    for endings in _REGULAR_ENDINGS:
        for ending in endings:
            root = word.removesuffix(ending)
            if word.endswith(ending) and len(root) > 1:
                forms.update(root + other for other in endings)
    return frozenset(forms)


def can_be(word: str, pos: str) -> bool:
    """Whether the dictionary knows `word` as this part of speech."""
    return pos in _lemmatizer().getAllLemmas(word)


@lru_cache(maxsize=100_000)
def verb_lemmas(word: str) -> tuple[str, ...]:
    return tuple(_lemmatizer().getAllLemmas(word).get("VERB", ()))


def is_ordinary(word: str) -> bool:
    """Whether the dictionary knows `word` in lower case, as it does not know most names."""
    return bool(_lemmatizer().getAllLemmas(word.lower()))


def fit_form(word: str, pos: str, tag: str) -> str:
    """`word` in the form of a place with this part of speech and tag, if it can be such a word."""
    lemmas = _lemmatizer().getAllLemmas(word, pos).get(pos) if pos in ("NOUN", "VERB") else None
    return inflect(lemmas[0], tag) if lemmas else word


@cache
def _lemmatizer() -> Any:
    """The guards need this, so it skips the package's `__init__`, which imports spaCy and torch."""
    package = sys.modules.setdefault("_lemminflect", ModuleType("_lemminflect"))
    package.__path__ = [str(distribution("lemminflect").locate_file("lemminflect"))]
    return import_module("_lemminflect.core.Lemmatizer").Lemmatizer()


def _inflector() -> Any:
    """Imported late, since this half cannot be had without that wait."""
    import lemminflect

    return lemminflect
