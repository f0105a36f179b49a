"""Quoted words stay as they are, and so do their marks."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple

_SINGLE = "'‘’‚"
_FAMILIES = [re.compile(f"[{marks}]") for marks in ('"“”„', _SINGLE, "«»", "‹›")]
_ELISION = re.compile(r"’|.(?:\d\ds?|[dmnst]|em|ll|re|ve|till?|tis|twas)\b(?!-)")
_POSSESSIVE_OR_MEASURE = re.compile(r"(?<=[\d½¼¾])['’\"”]|(?:(?<=[sS])|(?<=\w\win))['’]")
_LAST_COMMA = re.compile(r",(?=\W$)")

_Role = Literal["opens", "closes", "may close", "none"]


class Quotation(NamedTuple):
    start: int
    end: int
    is_opened: bool
    is_closed: bool


def same_quotations(source: str, rewrite: str) -> bool:
    """One may move or be repeated, but none is lost, changed or made up.

    Only a comma and a full stop before the closing mark may replace each other.
    """
    old, new = _quotations(source), _quotations(rewrite)
    return old <= new and new.keys() <= old.keys()


def _quotations(text: str) -> Counter[str]:
    """A comma or a full stop before the closing mark belongs to the sentence around it."""
    text = text.strip()
    return Counter(_LAST_COMMA.sub(".", text[q.start : q.end]) for q in quotations(text))


def quotations(text: str) -> list[Quotation]:
    """One that lacks a mark runs to that end of the text."""
    return [found for marks in _FAMILIES for found in _of_one_family(text, marks)]


def _of_one_family(text: str, marks: re.Pattern[str]) -> Iterator[Quotation]:
    start: int | None = None
    done = possible_end = 0
    for mark in marks.finditer(text):
        role = _role(text, mark.start(), is_open=start is not None)
        if role == "closes":
            yield Quotation(done if start is None else start, mark.end(), start is not None, True)
            start, done, possible_end = None, mark.end(), 0
        elif role == "may close" and start is not None:
            possible_end = mark.end()
        elif role == "opens" and start is None:
            start = mark.start()
        elif role == "opens" and start is not None and possible_end:
            yield Quotation(start, possible_end, True, True)
            start, done, possible_end = mark.start(), possible_end, 0
    if start is not None:
        yield Quotation(start, possible_end or len(text), True, bool(possible_end))


def _role(text: str, at: int, is_open: bool) -> _Role:
    """A mark leans towards the words that it quotes. Its shape differs between languages."""
    before, after = _room(text[at - 1 : at]), _room(text[at + 1 : at + 2])
    if text[at] in _SINGLE and (before == after != 1 or (not after and _ELISION.match(text, at))):
        return "none"
    if _POSSESSIVE_OR_MEASURE.match(text, at):
        return "may close"
    if before != after:
        return "opens" if before > after else "closes"
    return (
        "closes"
        if is_open or text[at] in "”’»›" or text.startswith((".", ","), at + 1)
        else "opens"
    )


def _room(neighbour: str) -> int:
    return 0 if neighbour.isalnum() else 1 if neighbour.strip() else 2
