"""Find the words and phrases that a user wants kept."""

import re
from collections.abc import Sequence
from functools import lru_cache

from rewards.morphology import all_forms

_PIECE = re.compile(r"([^\W_]+)|((?<=\w)[\s\-‐‑]+(?=\w)|\s+)|(['’])|.")


def uses(term: str, text: str) -> list[tuple[int, int]]:
    """The span of every use of `term`, in any letter case and with any of its words inflected."""
    return [match.span() for match in _pattern(term).finditer(text)] if term.strip() else []


def lost_terms(source: str, rewrite: str, terms: Sequence[str]) -> list[str]:
    return [term for term in terms if len(uses(term, rewrite)) < len(uses(term, source))]


@lru_cache(maxsize=10_000)
def _pattern(term: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![^\W_]){_PIECE.sub(_variants, term.strip())}(?![^\W_])", re.IGNORECASE)


def _variants(piece: re.Match[str]) -> str:
    word, gap, apostrophe = piece.groups()
    if word:
        forms = all_forms(word) if word.isalpha() and len(word) > 1 else ()
        return f"(?:{'|'.join(map(re.escape, sorted({word, *forms})))})"
    return r"[\s\-‐‑]+" if gap else "['’]" if apostrophe else re.escape(piece[0])
