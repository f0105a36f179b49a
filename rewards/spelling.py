"""British and American spellings of one word."""

import re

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
    """Other spellings that it would have if it were British. Most are no words."""
    return {british.sub(american, word) for british, american in _AMERICAN.items()} - {word}
