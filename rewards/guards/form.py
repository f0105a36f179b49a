"""Spelling stays as it is, and a text stays whole."""

import re
from unicodedata import normalize

from rewards.spelling import as_american
from rewards.text import plain_words

_ENDED = re.compile(r"[.!?…:;][\"'”’)\] ]{0,4}$")
_HANGING = re.compile(r"(?:\b(?:an?|the|and|or|but|because|if|than)|[,(])\W{0,3}$")
_STRAY = re.compile(r"(?<!\.\w\.)[,;:] ?[,;:.](?!\w)|(?<!\.)\. ?\.(?!\.)|[(\[] ?[)\],;]|^ ?[,;:]|�")
_UNCAPITALISED = re.compile(r"(?:^|[a-z]{4}[.!?] )[a-z]")


def whole_text(source: str, rewrite: str) -> bool:
    return all(new <= old for new, old in zip(_faults(rewrite), _faults(source), strict=True))


def _faults(text: str) -> tuple[int, ...]:
    text = text.strip()
    return (
        not plain_words(text),
        not _ENDED.search(text),
        bool(_HANGING.search(text)),
        len(_STRAY.findall(text)),
        len(_UNCAPITALISED.findall(text)),
        *(abs(text.count(left) - text.count(right)) for left, right in ("()", "[]", "{}")),
        sum(map(text.count, '"“”')) % 2,
    )


def same_spelling(source: str, rewrite: str) -> bool:
    """No British word becomes its American spelling or loses an accent, nor the reverse."""
    before, after = (set(plain_words(normalize("NFC", text))) for text in (source, rewrite))
    sides = (before - after, after - before)
    return not any(as_american(word) & other for own, other in (sides, sides[::-1]) for word in own)
