"""A sign such as ≠ or (−) stays, or is spelled out, for as long as what it applies to stays."""

import re
from collections import Counter

from rewards.guards.places import Mention, traded
from rewards.guards.quantities import BOUNDS, any_of, kind_of
from rewards.text import FUNCTION_WORDS, plain_words

_SIGNS = {
    "≠": "≠|!=|not|n['’]t|other than|differ(?:s|ent)?",
    "±": r"±|\+/[-−]|plus or minus|give or take",
    **BOUNDS,
    "≈": "[≈~]|about|around|roughly|approximately",
    "=": "=|equal(?:s|led)?|is|are|was|were|means?|of",
    "+": r"\+|plus|positive|and|or (?:more|over|older)",
    "−": r"−|(?<=\()[-–](?=\))|(?<!\w)-(?=\d)|minus|negative|below zero",
    "×": "×|x|times|by",
    "÷": "÷|divided by",
    "↑": "↑|higher|raised|increased?",
    "↓": "↓|lower|reduced|decreased?",
}
_SIGN = re.compile(r"[<>!]=|\+/[-−]|[≠±≈~=+×÷↑↓≤≥<>−]|(?<=\()[-–](?=\))")
_SPELLED = re.compile(any_of(_SIGNS), re.IGNORECASE)
_NUMBER = re.compile(r" ?[-−$£€]?\.?\d")


def same_signs(source: str, rewrite: str) -> bool:
    old, new = _signs(source), _signs(rewrite)
    return not (
        _unanswered(source, old, rewrite)
        or {kind for *_, kind in new} - _said(source).keys()
        or traded(source, old, rewrite, new)
    )


def _signs(text: str) -> list[Mention]:
    """All but those that are read as part of a number."""
    found = ((*sign.span(), _kind(sign[0])) for sign in _SIGN.finditer(text))
    return [
        (start, end, kind)
        for start, end, kind in found
        if not ((kind in BOUNDS or kind == "−") and _NUMBER.match(text, end))
    ]


def _kind(form: str) -> str:
    return "−" if form in "-–" else kind_of(form, _SIGNS)


def _said(text: str) -> Counter[str]:
    return Counter(map(_kind, [*_SIGN.findall(text), *_SPELLED.findall(_SIGN.sub(" ", text))]))


def _unanswered(source: str, signs: list[Mention], rewrite: str) -> Counter[str]:
    kept = set(plain_words(rewrite))
    needed: Counter[str] = Counter()
    for start, end, kind in signs:
        before, after = (
            [word for word in plain_words(side) if word not in FUNCTION_WORDS]
            for side in (source[max(start - 40, 0) : start], source[end : end + 40])
        )
        operands = after[:1] if _NUMBER.match(source, end) else before[-1:] + after[:1]
        needed[kind] += not kept.isdisjoint(operands)
    return needed - _said(rewrite)
