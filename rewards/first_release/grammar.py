"""Small edits that leave a sentence ungrammatical, or about another time or number."""

from rewards.alignment import gone_and_new
from rewards.first_release.swaps import swaps
from rewards.text import FUNCTION_WORDS, ngrams, plain_words, sentences, stem

_ARTICLES = {"a", "an", "the"}
_TENSES = (("is", "was"), ("are", "were"), ("was", "is"), ("were", "are"))


def bent_words(source: str, candidate: str) -> set[str]:
    """Words that come back in another tense or number. A participle may become a finite verb."""
    gone, new = gone_and_new(source, candidate)
    bent = {
        word
        for word in gone.keys() - FUNCTION_WORDS
        for other in new
        if stem(word) == stem(other) and other not in swaps(word).forms
    }
    return bent | {word for word, other in _TENSES if word in gone and other in new}


def unhooked_verbs(source: str, candidate: str) -> set[str]:
    """Such as "saw", where "people who saw it left" has become "people saw it left"."""
    if len(sentences(candidate)) > len(sentences(source)):
        return set()
    before, after = (set(ngrams(plain_words(text), 2)) for text in (source, candidate))
    verbs = {verb for pronoun, verb in before - after if pronoun in ("who", "which")} - _ARTICLES
    return {verb for noun, verb in after - before if verb in verbs and noun not in FUNCTION_WORDS}
