"""Small edits that leave a sentence ungrammatical, or about another time or number."""

from collections import Counter

from rewards.swaps import swaps
from rewards.text import FUNCTION_WORDS, ngrams, plain_words, sentences, stem

_TENSES = (("is", "was"), ("are", "were"), ("was", "is"), ("were", "are"))


def bent_words(source: str, candidate: str) -> set[str]:
    """Words that come back in another tense or number. A participle may become a finite verb."""
    before, after = Counter(plain_words(source)), Counter(plain_words(candidate))
    gone, new = before - after, after - before
    bent = {
        word
        for word in gone.keys() - FUNCTION_WORDS
        for other in new
        if stem(word) == stem(other) and other not in swaps(word).forms
    }
    return bent | {word for word, other in _TENSES if word in gone and other in new}


def unhooked_clauses(source: str, candidate: str) -> set[tuple[str, str]]:
    """Where "people who saw it left" has become "people saw it left"."""
    joined = {
        (noun, verb)
        for noun, pronoun, verb in ngrams(plain_words(source), 3)
        if pronoun in ("who", "which") and verb not in ("a", "an", "the")
    } - set(ngrams(plain_words(source), 2))
    is_split = len(sentences(candidate)) > len(sentences(source))
    return set() if is_split else joined.intersection(ngrams(plain_words(candidate), 2))
