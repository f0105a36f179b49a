"""British and American spellings of one word."""

import re
from unicodedata import combining, normalize

_AMERICAN = {
    re.compile(british): american
    for british, american in {
        r"(?<=\w\w)our": "or",
        r"(?<=\w\w[iy])s(?=e|ing|ation)": "z",
        r"(?<=[tb])re(?=s?$)": "er",
        r"(?<=\w\wen)c(?=e)": "s",
        r"(?<=\w\we)ll(?=ed|ing|er|or)": "l",
        r"(?<=\w)mme(?=s?$)": "m",
        r"[ao]e(?=\w\w)": "e",
    }.items()
}


def as_american(word: str) -> set[str]:
    """Its spelling without accents, and those it would have if British. Most are no words."""
    bare = "".join(letter for letter in normalize("NFD", word) if not combining(letter))
    return {bare, *(british.sub(plain, word) for british, plain in _AMERICAN.items())} - {word}
