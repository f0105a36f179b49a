"""Find the phrases of a sentence that may limit its clauses, without a parser.

An opening phrase is known by its place: it stands before a clause's subject or command. Lists only
say which ones are harmless, so an unknown one counts. Any other is known by its first word.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rewards.guards.splits import COORDINATOR
from rewards.guards.verbs import MODAL, is_clause, is_command, is_finite, is_participle
from rewards.morphology import can_be
from rewards.text import FUNCTION_WORDS, WORD, plain_words, stem

_UNIT = r"(?:second|minute|hour|day|night|morning|evening|week|month|year|time)s?"
_FIRM = r"""(?<!as\ )if|unless|except(?:ing)?|whenever|(?:as|so)\ long\ as|on\ (?:the\ )?condition
    |provid(?:ed|ing)(?=,?\ (?:that|you|we|it|they|there|no)\b)
    |(?<!\w\ )provid(?:ed|ing)(?=\ (?:the|an?|your)\b)|no\ matter
    |in\ (?:the\ |an\ )?(?:unlikely\ )?(?:event|cases?|emergency|absence)|barring
    |(?<!is\ )(?<!are\ )subject\ to|absent\ (?!from|for)\w+
    |(?:assum|suppos)ing|permitting|other\ than|apart\ from|save\ (?:for|as|where|that)
    |should(?=\ (?:you|we|it|they|there|the|this|an?|any|your)\b)"""
_CONDITION = rf"""{_FIRM}|when|where(?:ver)?|once(?!\ (?:a|daily|or|more|again|every)\b)
    |as\ soon\ as|the\ (?:moment|instant)|(?:each|every|any|first|next)\ time
    |(?:for|in)\ (?:\w+\ ){{1,2}}who|(?:for|in)\ (?:patients|people|those|children|adults)"""
_TIME = rf"""until|till|before|after|prior\ to|within|upon|during|while|whilst|pending
    |no\ later\ than|(?:for|every)\ (?:\w+\ ){{0,3}}{_UNIT}"""
_MARKED = re.compile(rf"\b(?:(?P<condition>{_CONDITION})|{_TIME})\b(?!\ which)", re.I | re.X)
_IS_FIRM = re.compile(rf"\b(?:{_FIRM})\b|^(?:had|were)\b", re.I | re.X)

_CLAUSE_START = re.compile(
    rf"^|[.;:] |(?:{COORDINATOR}|\bthat(?! of)),? |{MODAL.pattern}(?: not)?(?:, | (?=within|upon))"
)
_HARMLESS = re.compile(
    r"""(?:\W{1,5}|\w{1,3}\)|\d[\d.]{0,8}[.)]
    |(?:and|but|or|so(?!\ long|\ that)|yet|also|then|thus|hence|however(?=,)|moreover|furthermore
      |therefore|nevertheless|nonetheless|meanwhile|instead|indeed|still|besides|likewise
      |overall|please|now
      |(?:addition|consequent|according|similar|converse|final|last|(?:un)?fortunate
        |specifical|notab|important|interesting|subsequent|eventual|ultimate|sad|actual)(?:al)?ly
      |(?:first|second|third)(?:ly)?(?=,)|next(?=,)|for\ (?:example|instance|this\ reason)
      |in\ (?:addition|contrast|fact|particular|short|turn|other\ words)(?=,)|by\ contrast
      |as\ (?:a\ result|such)(?=,)|of\ course|on\ the\ other\ hand)\b
    |(?:(?:even\ )?(?:al)?though|because|despite|in\ spite\ of|(?:due|owing|thanks)\ to|(?:un)?like
      |whereas|as\ well\ as|in\ addition\ to|as\ a\ result\ of|along\ with)\ [^,]{1,200},
    ){0,8}""",
    re.I | re.X,
)
"""Connectives, reasons and concessions, which leave a clause as true alone as it was with them."""
_SUBJECTS = frozenset(
    """a all an another any both each either few he her his i it its many more most much my neither
    no one other others our she some such that the their there these they this those we what you
    your""".split()  # noqa: SIM905
)
_PRONOUNS = {"i", "you", "he", "she", "it", "we", "they", "there"}
_NO_OPENERS = _SUBJECTS | {"do", "be", "not", "which", "who", "how", "why", "only", "about"}
_CHUNK = re.compile(r"(?:[^,;:()—–]|(?<=\d)[,:–](?=\d)|\([^()]{0,80}\)){0,300}")
_NAME_OR_YEAR = re.compile(r"\b[12]\d{3}|century| [A-Z][a-z]")
_WHEN = re.compile(rf"\b{_UNIT}\b", re.I)
_SETTING = re.compile(
    r"after|when|while|during|following|a[nst]?|(?:up)?on|once|since|by|later|through|\w+ly"
)
_DEGREE = re.compile(rf"(?:only|even|just|right|\w+ly|(?:\w+ ){{1,3}}{_UNIT}) ", re.I)
_WHO = re.compile(r"(?:[\w'’-]{1,40} ){0,4}who(?:se|ever)?\b", re.I)
_LISTED = re.compile(r"(?:\S+ ){1,2}(?:and|or) |\S+$")
_BOUND = re.compile(r"(?:until|till|up to|before|prior to)\b", re.I)


@dataclass(frozen=True)
class Phrase:
    start: int
    text: str
    opens: bool
    """It stands before its clause's subject or verb."""
    is_condition: bool = True
    """If not, it is a time."""

    @property
    def only_sets_a_scene(self) -> bool:
        """Whether a story goes on as well without it, as it does without "In 1921"."""
        if _IS_FIRM.search(self.text) or (self.opens and _BOUND.match(self.text)):
            return False
        first = first_word(self.text)
        is_setting = _SETTING.fullmatch(first) or is_participle(first)
        is_dated = _NAME_OR_YEAR.search(self.text) or _WHEN.search(self.text)
        return not self.opens or bool(is_setting or is_dated)

    @property
    def may_describe(self) -> bool:
        """As "Founded in 1900" and "People who smoke" do, outside a rule."""
        if _MARKED.match(self.text) or first_word(self.text) in ("for", "in", "had", "were"):
            return False
        is_fact = is_participle(first_word(self.text)) and _NAME_OR_YEAR.search(self.text)
        return bool(is_fact or _WHO.match(self.text))

    @property
    def gist(self) -> tuple[str, frozenset[str]]:
        """What a repetition of it has to share."""
        said = set(plain_words(self.text)) - (FUNCTION_WORDS - {"not", "no"})
        return first_word(self.text), frozenset(map(stem, said))


def first_word(text: str) -> str:
    return word[0].lower() if (word := WORD.search(text)) else ""


def phrases(sentence: str) -> list[Phrase]:
    found = {phrase.start: phrase for phrase in (*_marked(sentence), *_openers(sentence))}
    return list(found.values())


def _marked(sentence: str) -> Iterator[Phrase]:
    for mark in _MARKED.finditer(sentence):
        yield Phrase(mark.start(), _chunk(sentence, mark.start()), False, bool(mark["condition"]))


def _openers(sentence: str) -> Iterator[Phrase]:
    for place in _CLAUSE_START.finditer(sentence):
        start = _end(_HARMLESS, sentence, place.end())
        text = _chunk(sentence, start)
        follows_subject = place[0].lstrip(".;:") not in ("", " ")
        if _leads_in(text, follows_subject) or (
            not follows_subject and (_WHO.match(text) or _stands_apart(text, sentence, start))
        ):
            yield Phrase(start, text, opens=True)


def _leads_in(text: str, follows_subject: bool) -> bool:
    """Whether it opens as no subject or command can."""
    first = first_word(text)
    if first == "otherwise" or any(_MARKED.match(text, at) for at in (0, _end(_DEGREE, text, 0))):
        return True
    is_verb = follows_subject and is_finite(first)  # Else it is an inversion: "Had we known".
    return first in FUNCTION_WORDS and first not in _NO_OPENERS and not is_verb


def _stands_apart(text: str, sentence: str, start: int) -> bool:
    """Whether a comma alone parts it from a clause, unlike a subject with a remark, or a list."""
    end = start + len(text)
    if not text or not sentence.startswith(", ", end):
        return False
    second = _chunk(sentence, end + 2)
    if _MARKED.match(second):
        return not is_clause(text)
    word, third = first_word(second), _chunk(sentence, end + len(second) + 4)
    if word in FUNCTION_WORDS - _SUBJECTS - {"do", "be", "only"}:
        return False
    if is_participle(word) and not MODAL.search(second):
        return False
    if is_command(text):  # "Come Monday, we pay" is no list of commands.
        return word in _PRONOUNS or (word in _SUBJECTS and is_clause(second))
    if is_clause(text):  # As "The day it is sent" and "Given that it is sent" seem to be.
        first = first_word(text)
        has_subject = first in _SUBJECTS or (can_be(first, "NOUN") and not is_participle(first))
        return (not has_subject or bool(_WHEN.search(text[:20]))) and is_clause(second)
    is_remark = is_finite(first_word(third)) and not MODAL.search(second)
    is_listed = _LISTED.match(second) and word not in _PRONOUNS
    return bool(_WHEN.search(text)) or not (is_remark or is_listed)


def _chunk(sentence: str, start: int) -> str:
    return sentence[start : _end(_CHUNK, sentence, start)]


def _end(pattern: re.Pattern[str], text: str, start: int) -> int:
    return match.end() if (match := pattern.match(text, start)) else start
