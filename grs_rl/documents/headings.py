"""Tell headings that have no markup from list items and from the lines of a paragraph."""

import re

from grs_rl.data.pasted import in_sentence_case, legible
from grs_rl.documents.masking import FOOTNOTE
from rewards.text import FUNCTION_WORDS, words

MARKED_LINE = re.compile(r"\s*(?:#{1,6}\s|```|~~~|\||([-=_*~])(?:\s*\1){2,}\s*$)")
_BULLET = r"[•‣⁃·∙→\u25a0-\u25ff\u2610-\u2612\u2713-\u27bf\uf000-\uf0ff]"
"""The last range is where Word's symbol fonts put theirs."""
_MARKER = re.compile(
    rf"""\s*(?:(?: > | {_BULLET} | o(?=\t) | [-*+–—](?:\s+\[[ xX]\])?(?=\s)
    | \(?(?:\d{{1,3}}|[a-z]|[ivx]{{2,4}})[.)](?=\s))\s*)*""",
    re.VERBOSE,
)
_CLOSERS = rf"[\"'”’)\]*_]*(?:{FOOTNOTE})*$"
_CLOSING_PUNCTUATION, _STOP = re.compile(f"[.!?:;,…]{_CLOSERS}"), re.compile(f"[.!?…]{_CLOSERS}")
_MAX_HEADING_WORDS = 8


def marker_length(line: str) -> int:
    """Of the indentation, bullets, numbers and quote marks that a line opens with."""
    return marker.end() if (marker := _MARKER.match(line)) else 0


def is_item(line: str) -> bool:
    return bool(line[: marker_length(line)].replace(">", "").strip())


def reads_as_heading(text: str, listed: bool = False) -> bool:
    """Without closing punctuation, and in title case or, outside a list or a table, short."""
    body = _body(text)
    if _CLOSING_PUNCTUATION.search(body):
        return False
    if not (listed or is_item(text)) and len(body.split()) <= _MAX_HEADING_WORDS:
        return True
    *first, last = words(in_sentence_case(body)) or [""]
    content = [word for word in first if word.lower() not in FUNCTION_WORDS]
    return not any(word[:1].islower() for word in (*content, last))


def is_heading(line: str, prose_above: str, below: str) -> bool:
    """A line of plain text is none if a sentence runs into it or on from it."""
    if MARKED_LINE.match(line):
        return True
    if not is_item(line) and _opens_in_lower_case(line):
        return False
    if not is_item(below) and _opens_in_lower_case(below):
        return False
    if _body(below) and _body(line).rpartition(" ")[2] in FUNCTION_WORDS:
        return False
    above = _body(prose_above)
    return reads_as_heading(line, listed=bool(above) and not _STOP.search(above))


def _body(line: str) -> str:
    return legible(line[marker_length(line) :]).strip()


def _opens_in_lower_case(line: str) -> bool:
    return _body(line).partition(" ")[0].islower()
