"""What a dictionary alone can tell of a clause's verb."""

import re
from itertools import pairwise

from rewards.morphology import verb_lemmas
from rewards.text import FUNCTION_WORDS, plain_words

MODAL = re.compile(r"\b(?:must|shall|should|may|might|can(?:not)?|could|will|would)\b")

_PRESENT = re.compile(rf"{MODAL.pattern}|am|is|are|has|have|do|does|\w+'(?:ll|re|ve|t)")
_LATER_PRESENT = re.compile(r"[^,]{0,300}\b(?:is|are|has|have)\b")
_PAST = {"was", "were", "had", "did"}
_BEFORE_ADJECTIVES = FUNCTION_WORDS - {"i", "he", "she", "it", "we", "they", "you", "who", "which"}
_BEFORE_ADJECTIVES -= {"also", "then", "and", "but", "this", "that", "there"}
_BEFORE_COMMANDS = {"please", "always", "never", "then", "also"}


def is_command(clause: str) -> bool:
    said = [
        word
        for word in plain_words(clause)
        if word not in _BEFORE_COMMANDS and (not word.endswith("ly") or verb_lemmas(word))
    ]
    first, second = [*said, "", ""][:2]
    is_subject = second.endswith("ing") or second in _PAST or bool(_PRESENT.fullmatch(second))
    is_verb = first in verb_lemmas(first) and first not in FUNCTION_WORDS
    return first in ("do", "don't", "be") or (is_verb and not is_subject)


def is_participle(word: str) -> bool:
    """Or a past tense, which mostly looks the same."""
    return bool(verb_lemmas(word)) and word not in verb_lemmas(word) and not word.endswith("s")


def is_finite(word: str) -> bool:
    inflected = (
        bool(verb_lemmas(word)) and word not in verb_lemmas(word) and not word.endswith("ing")
    )
    return inflected or bool(_PRESENT.fullmatch(word))


def is_clause(text: str) -> bool:
    """Whether it is a command, or has a verb with words on both sides."""
    said = plain_words(text)
    verbs = (b for a, b in pairwise(said[:-1]) if a not in _BEFORE_ADJECTIVES or b in _PAST)
    return is_command(text) or any(map(is_finite, verbs)) or any(map(_PRESENT.fullmatch, said))


def lacks_subject(clause: str) -> bool:
    first = "".join(plain_words(clause)[:1])
    is_verb = _PRESENT.fullmatch(first) or (is_finite(first) and not is_clause(clause))
    return bool(is_verb) or is_command(clause)


def is_past(clause: str) -> bool:
    """Whether its first verb is plainly in the past tense, unlike "goods sold are checked"."""
    said = plain_words(clause.replace("May", ""))
    for before, word in pairwise(["", *said]):
        if _PRESENT.fullmatch(word):
            return False
        if word in _PAST or (
            is_participle(word) and is_finite(word) and before not in _BEFORE_ADJECTIVES
        ):
            return not (is_command(clause) or _LATER_PRESENT.match(clause))
    return False
