"""A split leaves each clause under the condition, the time or the exception that governed it."""

import re
from collections.abc import Iterator

from rewards.alignment import differences
from rewards.edits import Edit, touch
from rewards.guards.phrases import Phrase, first_word, phrases
from rewards.guards.splits import COORDINATOR, Split, splits
from rewards.guards.verbs import is_command, is_past, lacks_subject
from rewards.text import plain_words

_REFERENCE = re.compile(
    r"""^otherwise\b | \b(?:if\ (?:so|not),|(?:until|by|before)\ then\b
    | (?:if|when|once|after|before|until|unless)\ (?:this|that|it|you|we|they)
      (?:,|\ (?:happens|occurs|is\ so|is\ the\ case)\b|\ do(?:es)?(?:\ not)?,)
    | (?:in|at|during|within|by|under|for)\ (?:this|that|these|those|such(?:\ an?)?|the\ same)
      \ (?:case|event|time|period|point|situation|circumstance|condition|date|patient|people))""",
    re.I | re.X,
)
_THEN = re.compile(r"(?:\w+,? ){0,4}then\b", re.I)
_STARTING_POINT = re.compile(r"(?:if|should|when|where|once|after|upon|as soon|in the ev)", re.I)
"""What follows "then" is still after these. It need not be "before noon", or "within a day"."""
_THEY = re.compile(r"\b(?:they|them|their|these|s?he|his|her)\b", re.I)
_PEOPLE = re.compile(r"(?!if|unless|when|until)(?:\S+ ){0,4}who", re.I)
_RULE = re.compile(r"\b(?:must|shall|should|may|can|cannot|will)\b")
_ALSO_REASONS = ("while", "whilst", "as", "since", "given")
_LINK = re.compile(r"^(?:But|Yet|So|Still)\b|\b(?i:however|though|therefore)\b")
_QUALIFICATION = re.compile(r"(?:this|that|do (?:this|so)|but|however|only)\b", re.I)
_ADDING = re.compile(r"\b(?:and|n?or)\b|^ but")
_CONTRAST = re.compile(r"[,;]? (?:but|whereas|while) |; ")
_RELATIVE = re.compile(r", whe(?:re|n)\b")


def same_scope(source: str, rewrite: str) -> bool:
    """Both halves of a split have the phrase, or the second refers to it.

    A connective or a story's setting need not be repeated.
    """
    return all(map(_is_sound, splits(source, rewrite)))


def without_unsound_splits(source: str, rewrite: str) -> tuple[str, tuple[Edit, ...]]:
    """The rewrite with its other changes, and the splits that could be undone so."""
    unsound = [s for s in splits(source, rewrite) if not _is_sound(s) and _can_be_rejoined(s)]
    if not unsound:
        return rewrite, ()
    joined = [split.rejoined(source, reworded=_joins_equals(split)) for split in unsound]
    revision = differences(source, rewrite)
    others = [
        edit
        for edit in revision.edits
        if not any(touch((edit.start, edit.end), (own.start, own.end)) for own in joined)
    ]
    return revision.keeping([*others, *joined]).text, tuple(split.alone for split in unsound)


def _can_be_rejoined(split: Split) -> bool:
    """Not "When it rings, go" from "It rings. Go", where more than the joint was lost."""
    return bool(re.search(COORDINATOR, split.joint) or (split.joint and phrases(split.first)))


def _joins_equals(split: Split) -> bool:
    return bool(re.search(f"{COORDINATOR}|;", split.joint)) or is_command(split.right)


def _is_sound(split: Split) -> bool:
    governors = list(_governors(split))
    if not governors:
        return True
    first, second = phrases(split.first), phrases(split.second)
    stated = [phrase for phrase in first if phrase.opens] or first[-1:]
    if stated and {phrase.gist for phrase in stated} <= {phrase.gist for phrase in second}:
        return True
    is_in_force = bool(stated or _REFERENCE.search(split.first) or _THEN.match(split.first))
    return is_in_force and _refers_back(split.second, governors)


def _refers_back(sentence: str, governors: list[Phrase]) -> bool:
    return bool(
        _REFERENCE.search(sentence)
        or (_THEN.match(sentence) and all(_STARTING_POINT.match(p.text) for p in governors))
        or (_THEY.search(sentence) and all(_PEOPLE.match(p.text) for p in governors))
    )


def _governors(split: Split) -> Iterator[Phrase]:
    """The phrases of the source whose reach may cross the cut."""
    sentence = split.left + split.joint + split.right
    resumed = len(sentence) - len(split.right.lstrip())
    is_story, is_rule = _is_story(split), bool(_RULE.search(sentence))
    adds = bool(_ADDING.search(split.joint)) or (split.joint == ", " and is_command(split.right))
    shares_subject = lacks_subject(split.right)
    for phrase in phrases(sentence):
        if (is_story and phrase.only_sets_a_scene) or (phrase.may_describe and not is_rule):
            continue
        is_set_off = sentence.endswith((", ", "("), 0, phrase.start)
        if phrase.start == resumed > 0:
            governs = _is_cut_off(split)
        elif phrase.start <= len(split.left):
            reaches_on = phrase.opens or is_set_off or (adds and phrase.is_condition)
            governs = reaches_on and not _is_one_side(phrase, split)
        elif phrase.is_condition:
            governs = not phrase.opens and (adds or is_set_off)
        else:
            is_shared = is_set_off or shares_subject or "," not in split.joint
            governs = not phrase.opens and adds and is_shared
        if governs:
            yield phrase


def _is_story(split: Split) -> bool:
    """Whether it tells what happened, and lays down no rule."""
    sentence = split.left + split.joint + split.right
    if _RULE.search(sentence):
        return False
    if _joins_equals(split):
        return is_past(split.left) and is_past(split.right)
    return is_past(sentence.partition(", ")[2]) or is_past(split.left.rpartition(", ")[2])


def _is_cut_off(split: Split) -> bool:
    """Whether the cut falls between a clause and its own condition: "Stop. The light is red"."""
    rest = split.joint + split.right
    if _joins_equals(split) or _CONTRAST.match(rest) or _RELATIVE.match(rest):
        return False
    limits = phrases(split.second) or "not" in plain_words(split.second)
    return not (_QUALIFICATION.match(split.second) and limits)


def _is_one_side(phrase: Phrase, split: Split) -> bool:
    """Of a contrast, as in "For adults, give two, but for children, one" or "While A, B"."""
    word = first_word(phrase.text)
    if phrase.start + len(phrase.text) == len(split.left) and word in _ALSO_REASONS:
        return bool(_LINK.search(split.second))
    contrast = _CONTRAST.match(rest := split.joint + split.right[:40])
    return contrast is not None and first_word(rest[contrast.end() :]) == word
