"""The forms of an English word."""

from functools import lru_cache
from typing import Any

_INFLECTED_TAGS = ("NNS", "VBD", "VBG", "VBN", "VBZ", "JJR", "JJS", "RBR", "RBS")
_REGULAR_ENDINGS = (("", "s"), ("y", "ies"), ("sis", "ses"), ("e", "es", "ed", "ing"))


@lru_cache(maxsize=100_000)
def inflect(lemma: str, tag: str) -> str:
    """The form of `lemma` for a Penn Treebank tag."""
    forms = _dictionary().getInflection(lemma, tag) if tag in _INFLECTED_TAGS else ()
    return str(forms[0]) if forms else lemma


@lru_cache(maxsize=100_000)
def all_forms(word: str) -> frozenset[str]:
    """Every inflection of every lemma that `word` could have, in lower case."""
    word = word.lower()
    lemmas = {lemma for found in _dictionary().getAllLemmas(word).values() for lemma in found}
    if not lemmas:
        return _regular_forms(word)
    forms = (
        form
        for lemma in lemmas
        for group in _dictionary().getAllInflections(lemma).values()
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
    return pos in _dictionary().getAllLemmas(word)


def is_ordinary(word: str) -> bool:
    """Whether the dictionary knows `word` in lower case, as it does not know most names."""
    return bool(_dictionary().getAllLemmas(word.lower()))


def fit_form(word: str, pos: str, tag: str) -> str:
    """`word` in the form of a place with this part of speech and tag, if it can be such a word."""
    lemmas = _dictionary().getAllLemmas(word, pos).get(pos) if pos in ("NOUN", "VERB") else None
    return inflect(lemmas[0], tag) if lemmas else word


def _dictionary() -> Any:
    """Imported late, because it imports spaCy, which a policy should not wait for."""
    import lemminflect

    return lemminflect
