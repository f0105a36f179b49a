"""A bracket that explains a hard word stays for as long as the word does."""

import re

from rewards.text import FUNCTION_WORDS, plain_words, zipf

_GLOSS = re.compile(r"(?<![\w'’-])([^\W\d_]+) \(([^()]{1,200})\)")
_HARD = 3.5


def all_glosses(source: str, rewrite: str) -> bool:
    """The gloss may be reworded in its bracket, or leave the bracket with all its words."""
    said = set(plain_words(rewrite))
    glossed = {word.lower() for word, _ in _GLOSS.findall(rewrite)}
    return all(
        word in glossed or set(plain_words(gloss)) - FUNCTION_WORDS <= said
        for word, gloss in ((word.lower(), gloss) for word, gloss in _GLOSS.findall(source))
        if word in said and zipf(word) < _HARD and gloss[0].islower()
    )
