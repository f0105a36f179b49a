"""Which of a source's words a rewrite may leave out, and which it has cut without a stand-in.

Most false simplifications are cuts: "responsible for adverse weather" without "adverse". Sentence
vectors hardly notice them, and NLI models accept them.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from rewards.alignment import gone_and_new
from rewards.first_release import facts
from rewards.text import FUNCTION_WORDS, ngrams, plain_words

LIGHT_WORDS = frozenset(
    """located situated based known called named titled entitled referred refers serve serves served
    serving remains constitutes comprises consists composed lies exists derives derived able order
    addition furthermore moreover indeed fact course therefore instead quite rather well even
    already ever together total entire whole overall various different particular specific certain
    respective actual variety number amount series range type kind sort process period place
    later coupled thereafter panel element general became become
    becomes""".split()  # noqa: SIM905
)
"""Words that often add nothing, as in "is located in" or "a total of"."""

_GLUE = frozenset(
    """a an the am is are was were be been being it its he she they we i you his her their them him
    this that these those there which who and or but of to in on at by for as from also""".split()  # noqa: SIM905
)
_NOT_ADVERBS = frozenset(
    """ally anomaly apply assembly belly comply daily early elderly family fly hourly imply italy
    july monopoly monthly multiply quarterly rally rely reply supply weekly yearly""".split()  # noqa: SIM905
)
_DEFINING = frozenset(
    """former late fictional false fake potential proposed future near little less least best worst
    left right upper lower north south east west northern southern eastern western second third
    dominant adverse negative positive male female""".split()  # noqa: SIM905
)
_REMARK = re.compile(
    r",\ (?:which|who|an?|(?!includ|exclud|avoid|depend|provid|assum)[a-z]{2,}ing)\ [^,;:.]+"
    r"(?=,\ (?!(?:and|or)\b)|\.$)",
    re.VERBOSE,
)


def needed_words(source: str, candidate: str) -> set[str]:
    """The content words of `source` that `candidate` has to keep or to replace."""
    main, kept = facts.without_asides(source), plain_words(candidate)
    if not facts.is_statement(main):
        return set(plain_words(main)) - FUNCTION_WORDS - LIGHT_WORDS
    found = plain_words(_without_dropped_remarks(main, set(kept)))
    return {word for word in found if not _is_light(word)} - _dropped_modifiers(found, kept)


def cut_words(source: str, candidate: str) -> list[str]:
    """Needed words that are gone, where too few new words stand next to the same neighbours."""
    before, after = (
        [word for word in plain_words(text) if word not in _GLUE] for text in (source, candidate)
    )
    needed = needed_words(source, candidate)
    _, added = gone_and_new(source, candidate)
    additions = list(_changes(after, set(before) - set(added)))
    words_per_stand_in = 2 if facts.is_statement(source) else 1
    cut = []
    for left, gone, right in _changes(before, after):
        missing = [word for word in gone if word in needed]
        stand_ins = sum(len(new) for a, new, b in additions if a == left or b == right)
        cut += missing if len(missing) > words_per_stand_in * stand_ins else []
    return cut


def _without_dropped_remarks(text: str, kept: set[str]) -> str:
    """A remark is dropped if the rewrite keeps none of the content words that only it has."""
    counts, dropped = Counter(plain_words(text)), set()
    for remark, times in Counter(_REMARK.findall(text)).items():
        own = Counter(plain_words(remark) * times)
        if kept.isdisjoint({word for word in own if own[word] >= counts[word]} - FUNCTION_WORDS):
            counts.subtract(own)
            dropped.add(remark)
    return _REMARK.sub(lambda remark: "" if remark[0] in dropped else remark[0], text)


def _changes(own: Sequence[str], other: Iterable[str]) -> Iterator[tuple[str, list[str], str]]:
    """Each run of words that only `own` has, between the shared words on either side."""
    shared = {"", *other}
    runs = [list(run) for _, run in groupby(["", *own, ""], key=shared.__contains__)]
    for at in range(1, len(runs), 2):
        yield runs[at - 1][-1], runs[at], runs[at + 1][0]


def _is_light(word: str) -> bool:
    adverb = word.endswith("ly") and word not in _NOT_ADVERBS and word not in facts.QUALIFIERS
    return adverb or word in FUNCTION_WORDS or word in LIGHT_WORDS


def _dropped_modifiers(before: list[str], after: list[str]) -> set[str]:
    """One or two words that are gone from before a content word, as in "a [small] town"."""
    joins = set(ngrams(["", *_one_article(after)], 2))
    return {
        word
        for left, gone, right in _changes(_one_article(before), _one_article(after))
        if len(gone) <= 2 and (left, right) in joins and right and right not in FUNCTION_WORDS
        for word in gone
        if not (word.endswith("est") or word in _DEFINING or FUNCTION_WORDS & set(gone[1:]))
    }


def _one_article(found: list[str]) -> list[str]:
    return ["a" if word == "an" else word for word in found]
