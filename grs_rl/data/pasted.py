"""Pasted text as clean text: without soft hyphens or ligatures, and not in capitals throughout."""

import re
import unicodedata

from rewards.edits import Edit, Revision
from rewards.morphology import is_ordinary
from rewards.text import FUNCTION_WORDS, WORD

_TYPESET = re.compile(
    r"""[\u00ad\u200b\u2060\ufeff]+
    | (?P<seen>[\ufb00-\ufb06\u00a0\u2000-\u200a\u202f] | [A-Za-z][\u0300-\u036f]+)""",
    re.VERBOSE,
)
"""NFKC is kept to these, as it would also make "m2" of "m²"."""


def respellings(text: str) -> tuple[Edit, ...]:
    return tuple(
        Edit(*found.span(), unicodedata.normalize("NFKC", found["seen"] or ""))
        for found in _TYPESET.finditer(text)
    )


def legible(text: str) -> str:
    return Revision(text, respellings(text)).text


def in_sentence_case(sentence: str) -> str:
    """Of the same length. A word that the dictionary lacks may be a name, so it stays."""
    cased = [word for word in WORD.findall(sentence) if len(word) > 1 and word[0].isalpha()]
    capitals = sum(map(str.isupper, cased))
    if capitals < max(2, 2 * (len(cased) - capitals)):
        return sentence
    first = WORD.search(sentence)

    def lowered(match: re.Match[str]) -> str:
        word, root = match[0], re.sub("(?:n['’]t|['’].*)$", "", match[0].lower())
        known = root in FUNCTION_WORDS or root in ("ca", "wo") or is_ordinary(root)
        if not (known and word.isupper()):
            return word
        opens = first is not None and first.start() == match.start()
        return word.capitalize() if opens or root == "i" else word.lower()

    return WORD.sub(lowered, sentence)
