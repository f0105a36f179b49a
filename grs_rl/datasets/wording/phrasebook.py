"""The wordings to try for each hard word or phrase, worked out from the labelled options."""

import json
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from difflib import SequenceMatcher
from functools import cache
from typing import Any

from spacy.tokens import Doc

from grs_rl.datasets.rounds import LABELS
from grs_rl.datasets.wording.options import gain
from grs_rl.datasets.wording.places import Place, hard_words, phrases
from grs_rl.storage.files import read_lines
from rewards.alignment import differences
from rewards.edits import Edit, Revision

Phrasebook = Mapping[str, Sequence[str]]
"""A place's key -> wordings in their dictionary forms, best first. An empty one is a cut."""

_LEAST_GAIN, _ENOUGH_GAIN = 0.6, 2.0
"""A wording that gains more than enough is seldom easier, and often vaguer."""
_GAIN_OF_A_CUT = 0.3
_RESPELLING = 0.65
_ARTICLES = {"a", "an", "the"}


@cache
def shipped_phrasebook() -> Phrasebook:
    return phrasebook(labelled_wordings())


def labelled_wordings() -> list[Mapping[str, Any]]:
    files = sorted(LABELS.glob("wordings-*.jsonl"))
    return [json.loads(line) for path in files for line in read_lines(path)]


def phrasebook(
    records: Iterable[Mapping[str, Any]], least_right: int = 2, least_share: float = 0.6
) -> Phrasebook:
    """The easier options that were right so many times, and in such a share of their places."""
    right: dict[str, Counter[str]] = defaultdict(Counter)
    wrong: dict[str, Counter[str]] = defaultdict(Counter)
    for record in records:
        right[record["key"]].update(record["right"])
        wrong[record["key"]].update(record["wrong"])
    found = {}
    for key, counts in right.items():
        worth = {}
        for wording, count in counts.items():
            tried, saved = count + wrong[key][wording], saving(key, wording)
            if saved and count >= max(least_right, least_share * tried):
                worth[wording] = count / (tried + 1) * math.sqrt(saved)
        if worth:
            found[key] = sorted(worth, key=worth.__getitem__, reverse=True)
    return found


def saving(key: str, wording: str) -> float:
    """0 where the wording is not worth an edit."""
    old = key.partition("/")[0]
    if not wording:
        return _GAIN_OF_A_CUT
    saved = gain(old, wording)
    return 0.0 if saved < _LEAST_GAIN or _is_cosmetic(old, wording) else min(saved, _ENOUGH_GAIN)


def places_in(doc: Doc, book: Phrasebook) -> list[Place]:
    """Those that the phrasebook knows, in order. A phrase goes before the words in it."""
    known = [place for place in (*phrases(doc), *hard_words(doc)) if place.key in book]
    chosen: list[Place] = []
    for place in sorted(known, key=lambda place: place.start - place.end):
        if all(place.end < other.start or other.end < place.start for other in chosen):
            chosen.append(place)
    return sorted(chosen, key=lambda place: place.start)


def reworded(doc: Doc, book: Phrasebook) -> str:
    """A wording that the text has already is left out, or "pain and discomfort" would stutter."""
    edits: list[Edit] = []
    used = {token.lemma_.lower() for token in doc if token.pos_ in ("NOUN", "ADJ")}
    for place in places_in(doc, book):
        wording = book[place.key][0]
        own = differences(doc.text, place.reworded(wording)).edits
        repeats = wording in used and wording not in place.lemma.split()
        if own and not repeats and (not edits or edits[-1].end < own[0].start):
            edits += own
            used |= {wording} if place.pos in ("NOUN", "ADJ", "VERB") else set()
    return Revision(doc.text, tuple(edits)).text


def _is_cosmetic(old: str, new: str) -> bool:
    """Another spelling, as "check" or "km" are, or the same words without their article."""
    if set(old.split()) - _ARTICLES == set(new.split()) - _ARTICLES:
        return True
    before, after = (re.sub("que|ck", "k", spelling) for spelling in (old, new))
    is_alike = SequenceMatcher(None, before, after).ratio() >= _RESPELLING
    is_alike |= set(new).isdisjoint("aeiouy")
    return is_alike and " " not in new and new not in old.split()
