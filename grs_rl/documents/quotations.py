"""Words that are not the writer's to change: quotations, and the labels of controls."""

import re
from collections.abc import Iterable, Iterator
from copy import copy
from itertools import islice, tee
from typing import Literal

from rewards.edits import Span
from rewards.text import FUNCTION_WORDS, words

Mark = Literal["", "single", "double"]
"""The kind of quotation that is open, if any."""

_REACH = 50
"""The most lines or paragraphs in which a quotation's end is looked for."""
_MARKS = re.compile(
    r"""(?P<opens>[“«] | (?<![^\s(\[{])["'‘](?=\S) | (?<!\w)["'‘](?=\w))
    | [”»"] | (?<=\S)['’](?!\w)""",
    re.VERBOSE,
)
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
    return [*_scan(text, opened)[0], *labels]


def open_quotations(paragraphs: Iterable[str]) -> Iterator[Mark]:
    """For each, the quotation that is open at its start. One that never closes does not run on."""
    [texts] = tee(paragraphs, 1)
    opened: Mark = ""
    for text in texts:
        yield opened
        if not opened or _marks(text, opened):
            opened = _scan(text, opened)[1]
            if opened and not _closes(opened, islice(copy(texts), _REACH)):
                opened = ""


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


def _scan(text: str, opened: Mark) -> tuple[list[Span], Mark]:
    """The outermost quotations, and the one that is still open at the end."""
    spans: list[Span] = []
    start = 0
    for found in _MARKS.finditer(text):
        at, kind = found.start(), _kind(found)
        if opened:
            if kind == opened and not found["opens"]:
                spans.append((start, at + 1))
                opened = ""
        elif found["opens"]:
            opened, start = kind, at
        elif kind == "single" and spans and text.endswith(("s'", "s’"), 0, spans[-1][1]):
            spans[-1] = (start, at + 1)  # What seemed to be its end was a possessive.
        elif text.endswith(tuple(".,!?"), 0, at):
            start = spans[-1][1] if spans else 0
            spans.append((start, at + 1))
    # A lone apostrophe may stand for letters, as in '90s and 'em.
    if opened == "single" and re.match("['‘][a-z0-9]", text[start : start + 2]):
        opened = ""
    return spans + [(start, len(text))] * bool(opened), opened


def _closes(opened: Mark, following: Iterable[str]) -> bool:
    first = next((found for text in following for found in _marks(text, opened)), None)
    if first is None or first["opens"]:
        return False
    return opened == "double" or not first.string.endswith("s", 0, first.start())


def _marks(text: str, kind: Mark) -> list[re.Match[str]]:
    return [found for found in _MARKS.finditer(text) if _kind(found) == kind]


def _kind(found: re.Match[str]) -> Mark:
    return "single" if found[0] in "'‘’" else "double"
