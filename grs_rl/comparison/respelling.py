"""A lower-cased or tokenised output in its source's case and spacing, so that only edits differ."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from rewards.text import capitalise

_TOKEN = re.compile(r"(?i)-[lr][rsc]b-|``|''|\w+|\S")
_CLITIC = re.compile(r"(?i) (?=n't\b|'(?:s|re|ve|ll|d|m)\b)")
_PLAIN = {"``": '"', "''": '"', "`": "'", "“": '"', "”": '"', "‘": "'", "’": "'"}
_BRACKETS = {"-lrb-": "(", "-rrb-": ")", "-lsb-": "[", "-rsb-": "]", "-lcb-": "{", "-rcb-": "}"}
_SPACED_STOP = re.compile(r" [.!?]\s*$")


def is_normalised(sources: Sequence[str], texts: Sequence[str]) -> bool:
    """Most outputs have lost their capitals, or gained a space before their last stop."""
    pairs = list(zip(sources, texts, strict=True))
    lowered = sum(text.islower() and not source.islower() for source, text in pairs)
    spaced = sum(bool(_SPACED_STOP.search(b) and not _SPACED_STOP.search(a)) for a, b in pairs)
    return 2 * max(lowered, spaced) > len(pairs)


def respelled(source: str, text: str) -> str:
    old, new = list(_TOKEN.finditer(source)), list(_TOKEN.finditer(_CLITIC.sub("", text)))
    before, after = ([_plain(token[0]) for token in side] for side in (old, new))
    matcher = SequenceMatcher(None, before, after, autojunk=False)
    kept = {b + n: a + n for a, b, size in matcher.get_matching_blocks() for n in range(size)}
    spellings = {_plain(token[0]): token[0] for token in old[1:]}
    written = ""
    for at, token in enumerate(new):
        word = old[kept[at]][0] if at in kept else spellings.get(_plain(token[0]))
        word = word or _BRACKETS.get(token[0].lower(), token[0])
        if at in kept and kept.get(at - 1) == kept[at] - 1:
            written += source[old[kept[at] - 1].end() : old[kept[at]].start()] + word
            continue
        if at and new[at - 1].end() < token.start() and not _clings(written, word):
            written += " "
        opens = not written or written.endswith((". ", "! ", "? "))
        written += capitalise(word) if opens and capitalise(source) == source else word
    return written


def _plain(token: str) -> str:
    return _PLAIN.get(token) or _BRACKETS.get(token.lower(), token.lower())


def _clings(before: str, word: str) -> bool:
    is_quoting = before.count('"') % 2 == 1
    closes = word in ".,;:!?)]}%”’" or (word == '"' and is_quoting)
    return closes or before[-1] in "([{$£“‘" or (before[-1] == '"' and is_quoting)
