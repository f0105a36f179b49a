"""Words that are not the writer's to change: quotations, and the labels of controls."""

import re
from collections.abc import Iterable, Iterator
from copy import copy
from itertools import islice, tee

from rewards.edits import Span
from rewards.guards.quotations import Quotation, quotations
from rewards.text import FUNCTION_WORDS, words

Mark = str
"""The mark that opened a quotation which runs on from the text before, if any."""

_REACH = 50
"""The most lines or paragraphs in which a quotation's end is looked for."""
_OPERATE = r"\b(?i:(?:click|tap|press|select|choose)(?:e?s|ed|ing)?)(?: on)?(?: the)? "
_FUNCTION_WORD = rf"(?:{'|'.join(sorted(FUNCTION_WORDS))})\b"
_BARE_LABEL = re.compile(rf"{_OPERATE}([A-Z]\w*(?: (?!{_FUNCTION_WORD})\w+)*)")
_BEFORE_LABEL = re.compile(rf"(?:{_OPERATE}|\b(?i:type|enter) |\b(?:word|term|phrase) )$")
_AFTER_LABEL = re.compile(r" (?:button|link|menu|tab|field|box|checkbox|option)s?\b")
_SENTENCE_START = re.compile(r"(?:^\W*|[.!?]\W*\s)$")
_MAX_LABEL_WORDS = 5
_CONTEXT = 30


def quoted(text: str, opened: Mark = "") -> list[Span]:
    """With their marks. `opened` is the quotation that runs on from the text before."""
    labels = [match.span(1) for match in _BARE_LABEL.finditer(text)]
    found = _scan(text, opened)
    return [*((max(each.start, 0), each.end) for each in found), *labels]


def open_quotations(paragraphs: Iterable[str]) -> Iterator[Mark]:
    """For each, the quotation that is open at its start. One that never closes does not run on."""
    [texts] = tee(paragraphs, 1)
    opened: Mark = ""
    for text in texts:
        yield opened
        last = next((each for each in _scan(text, opened) if not each.is_closed), None)
        if last is None or last.start >= 0:
            opened = text[last.start] if last else ""
            opened = opened if _closes(opened, islice(copy(texts), _REACH)) else ""


def is_label(text: str, start: int, end: int) -> bool:
    """Whether an emphasised stretch names something, as in "Click **Save as**"."""
    stretch, before = text[start:end], text[max(0, start - _CONTEXT) : start]
    if _BEFORE_LABEL.search(before) or _AFTER_LABEL.match(text, end):
        return True
    own = words(stretch)
    if not own or not own[0].istitle() or own[0] == "I":
        return False
    if not _SENTENCE_START.search(before):
        return not re.search(r"[.!?] \w", stretch)
    is_sentence = re.search(r"[.!?]", text[start : end + 1])
    return not is_sentence and len(own) <= _MAX_LABEL_WORDS and own[0].lower() not in FUNCTION_WORDS


def _scan(text: str, opened: Mark) -> list[Quotation]:
    """One that was opened before the text starts below 0."""
    before = f"{opened}a " if opened else ""
    found = quotations(before + text)
    return [q._replace(start=q.start - len(before), end=q.end - len(before)) for q in found]


def _closes(opened: Mark, following: Iterable[str]) -> bool:
    """Whether a later text closes it before another quotation opens."""
    first = next((found for text in following if opened for found in quotations(text)), None)
    return first is not None and not first.is_opened
