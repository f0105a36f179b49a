"""Whole, distinct sentences from raw paragraphs.

Labels name these sentences by hash, so nothing here depends on a library's version. Where a rule
is unsure it drops the sentence: there is more text than training needs.
"""

import re
from collections.abc import Iterable

MIN_WORDS, MAX_WORDS = 6, 50

_BOUNDARY = re.compile(r"(?:(?<=[.!?])|(?<=[.!?][\"”’)])) (?=[\"“(]?[A-Z])")
_ABBREVIATION = re.compile(
    r"(?:^|[ (.])(?:[A-Za-z]|Dr|Drs|Mr|Mrs|Ms|St|No|Nos|Inc|Co|Corp|Ltd|Pub|Stat|Sec|Art|Ch|App"
    r"|Fed|Reg|Civ|Ct|Sup|Super|Supp|Jan|Feb|Mar|Apr|Aug|Sept?|Oct|Nov|Dec|vs|al|seq|spp?|Jr)\.$"
)
_WHOLE = re.compile(r"[\"“]?[A-Z].*[\w)%\"”’]\.[\"”]?")
_DEBRIS = re.compile(
    r"[<>{}|*_#@\\`^•�]|https?:|www\.|\w\.(?:com|gov|org)\b|&\w+;"  # Markup and addresses.
    r"|\. ?\.| [,.;:?!)](?!\d)|\( |\(\)|--| - |[a-z]{2}[.?!,;:][A-Za-z]|[a-z)][.,]\d"  # Spacing.
    r"|[a-z)][.?!][\"”)]? |(?:\b[A-Z]{2,}\b[ ,]+){4}"  # A second sentence; shouting.
)
_RUN_ON = re.compile(
    r"(?<!\bD\.C)(?<!\bU\.S)(?<!\bDr)\. [\"“(]?[A-Z]"
    r"|\. (?:The|This|These|It|If|In|You|We|An?|For)\b"
)
"""A full stop that `split` took for an abbreviation's, and that may have ended a sentence."""
_INNER_ABBREVIATION = re.compile(r"\b(?:e\.g|i\.e|etc|seq|vs?|Inc|No|Dr|Stat|Pub)\.")


def split(paragraph: str) -> list[str]:
    pieces: list[str] = []
    for piece in _BOUNDARY.split(" ".join(paragraph.split())):
        if pieces and _ABBREVIATION.search(pieces[-1][-12:]):
            pieces[-1] += f" {piece}"
        else:
            pieces.append(piece)
    return pieces


def is_clean(sentence: str) -> bool:
    """One statement of a usable length, with its brackets and quotes closed and no markup."""
    words = sentence.split()
    return (
        MIN_WORDS <= len(words) <= MAX_WORDS
        and _WHOLE.fullmatch(sentence) is not None
        and sentence.isprintable()
        and 2 * sum(word[0].islower() for word in words) > len(words)
        and all(sentence.count(left) == sentence.count(right) for left, right in ("()", "[]", "“”"))
        and sentence.count('"') % 2 == 0
        and not _DEBRIS.search(_INNER_ABBREVIATION.sub("X", sentence))
        and not _RUN_ON.search(sentence)
    )


def distinct(sentences: Iterable[str]) -> list[str]:
    """Drop a sentence that is an earlier one with a word changed, or is half old phrases."""
    kept: list[str] = []
    seen: set[str] = set()
    for sentence in dict.fromkeys(sentences):
        words = re.findall(r"[a-z]+|0", re.sub(r"\d+", "0", sentence.lower()))
        middle = len(words) // 2
        # Changing one word leaves the length and one of the halves as they were.
        halves = {f"{len(words)}<{words[:middle]}", f"{len(words)}>{words[middle:]}"}
        phrases = {" ".join(words[start : start + 4]) for start in range(len(words) - 3)}
        if not halves & seen and 2 * len(phrases & seen) < len(phrases):
            kept.append(sentence)
        seen |= halves | phrases
    return kept
