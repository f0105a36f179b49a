"""Names are not made up, swapped or lost."""

import re

from rewards.guards.places import Mention, traded
from rewards.guards.quantities import is_measure
from rewards.morphology import is_ordinary
from rewards.text import FUNCTION_WORDS, WORD, ngrams, plain_words, stem

_OPENING = re.compile(r"(?:^|[.!?:•\n]|[\"“‘]|(?<!\w)'|\(\w{1,4}\))\W*$")
_LISTED = re.compile(r",? (?:(?:and|or) )?(?:the )?")
_JOINT = re.compile(r"[ .-]| of (?:the )?")
_NOT_IN_DICTIONARY = {"every", "despite", "unless", "cannot", "non", "pre"}
_MOST_INITIALS = 8
_GENDERED = ({"he", "him", "his", "himself", "mr"}, {"she", "her", "hers", "herself", "mrs", "ms"})


def true_names(source: str, rewrite: str) -> bool:
    """No name is made up or trades places, and no "he" or "she" contradicts the source."""
    source, rewrite = _undotted(source), _undotted(rewrite)
    old, new = _names(source), _names(rewrite)
    before, after = _genders(source), _genders(rewrite)
    # Whether "he" or "she" suits a name is for the judge to say.
    if after - before and (before or not old):
        return False
    known = _keys(source) | _short_forms(old)
    spelled_out = (name for *_, name in new if _initials(name) not in known)
    if any(_keys(name) - known for name in spelled_out):
        return False
    lists = _lists(source, old)
    return all(lists[one] == lists[other] for one, other in traded(source, old, rewrite, new))


def all_names(source: str, rewrite: str) -> bool:
    """Any one word of a name, or its initials, may stand for it."""
    source, rewrite = _undotted(source), _undotted(rewrite)
    said = _keys(rewrite) | _short_forms(_names(rewrite))
    # A lone word that opens a sentence may as well be jargon, which a rewrite should replace.
    certain = (
        name
        for start, _, name in _names(source)
        if not (_opens(source, start) and name[1:].islower())
    )
    return all(_keys(name) & said or _initials(name) in said for name in certain)


def _undotted(text: str) -> str:
    return re.sub(r"(?<=\b[A-Z])\.(?:(?=[A-Z]\b)| (?=[A-Z]\.))", "", text)


def _opens(text: str, start: int) -> bool:
    return bool(_OPENING.search(text, max(start - 8, 0), start))


def _genders(text: str) -> set[int]:
    said = set(plain_words(text))
    return {gender for gender, forms in enumerate(_GENDERED) if said & forms}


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
        if _opens(text, start) and (is_ordinary(plain) or plain in _NOT_IN_DICTIONARY):
            continue
        if spans and _JOINT.fullmatch(text, spans[-1][1], start):
            start = spans.pop()[0]
        spans.append((start, end - len(match[0]) + len(word)))
    return [(start, end, text[start:end]) for start, end in spans]


def _keys(text: str) -> set[str]:
    """Words in one spelling, so that "Serbian" is "Serbia"."""
    stems = (stem(word.split("'")[0]) for word in plain_words(text))
    return {re.sub(r"(?<=\w{3}a)n$", "", word) for word in stems}


def _short_forms(names: list[Mention]) -> set[str]:
    """Initials of any part of a name, as a run such as "United States President" holds two."""
    rows = ([word for word in WORD.findall(name) if word[0].isupper()] for *_, name in names)
    parts = (part for row in rows for n in range(2, _MOST_INITIALS + 1) for part in ngrams(row, n))
    return {_initials(" ".join(part)) for part in parts}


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
