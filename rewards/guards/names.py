"""Names are not made up, swapped or lost."""

import re

from rewards.guards.places import Mention, traded
from rewards.guards.quantities import is_measure
from rewards.morphology import is_ordinary
from rewards.text import FUNCTION_WORDS, WORD, plain_words, stem

_OPENING = re.compile(r"(?:^|[.!?:•\n]|[\"“‘]|(?<!\w)'|\(\w{1,4}\))\W*$")
_LISTED = re.compile(r",? (?:(?:and|or) )?(?:the )?")
_GENDERED = ({"he", "him", "his", "himself", "mr"}, {"she", "her", "hers", "herself", "mrs", "ms"})


def true_names(source: str, rewrite: str) -> bool:
    before, after = set(plain_words(source)), set(plain_words(rewrite))
    if any(after & forms and not before & forms for forms in _GENDERED):
        return False
    old, new = _names(source), _names(rewrite)
    known = _keys(source) | {_initials(name) for *_, name in old}
    spelled_out = (name for *_, name in new if _initials(name) not in known)
    if any(_keys(name) - known for name in spelled_out):
        return False
    lists = _lists(source, old)
    return all(lists[one] == lists[other] for one, other in traded(source, old, rewrite, new))


def all_names(source: str, rewrite: str) -> bool:
    """Any one word of a name, or its initials, may stand for it."""
    said = _keys(rewrite) | {_initials(name) for *_, name in _names(rewrite)}
    return all(_keys(name) & said or _initials(name) in said for *_, name in _names(source))


def _names(text: str) -> list[Mention]:
    """Runs of capitalised words. An ordinary word that opens a sentence is no name."""
    spans: list[tuple[int, int]] = []
    for match in WORD.finditer(text):
        word, (start, end) = re.split("['’]", match[0])[0], match.span()
        plain = word.lower()
        if not word[0].isupper() or is_measure(plain):
            continue
        if (plain in FUNCTION_WORDS or "n't" in match[0].replace("’", "'")) and word != "US":
            continue
        if _OPENING.search(text, max(start - 8, 0), start) and is_ordinary(plain):
            continue
        if spans and text[spans[-1][1] : start] in (" ", "-", ".", " of ", " of the "):
            start = spans.pop()[0]
        spans.append((start, end - len(match[0]) + len(word)))
    return [(start, end, text[start:end]) for start, end in spans]


def _keys(text: str) -> set[str]:
    undotted = re.sub(r"(?<=\b[A-Z])\.(?=[A-Z]\b)", "", text)
    return {stem(word.split("'")[0]) for word in plain_words(undotted)}


def _initials(name: str) -> str:
    letters = [word[0] for word in WORD.findall(name) if word[0].isupper()]
    return stem("".join(letters).lower() if len(letters) > 1 else name.lower())


def _lists(text: str, names: list[Mention]) -> dict[str, int]:
    """For each name, where the list that it is in begins. Order within a list means nothing."""
    lists, done, first = {}, 0, 0
    for start, end, name in names:
        first = first if _LISTED.fullmatch(text, done, start) else start
        lists[name], done = first, end
    return lists
