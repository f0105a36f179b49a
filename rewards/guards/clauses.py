"""Negations and conditions stay with their clauses."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile

from rewards.guards.quantities import without_denials
from rewards.text import FUNCTION_WORDS, stem, tokens, zipf

_ONE_SPELLING = [
    (re.compile(pattern), spelling)
    for pattern, spelling in (
        (r"\b(?:can['’]t|cannot|unable)\b", "can not"),
        (r"\b(?:won|shan)['’]t\b", "will not"),
        (r"n['’]t\b", " not"),
        (r"\bnot (?:only|just)\b|\bor not\b|\bno(?:\. ?(?=\d)| matter)|\bas if\b", " "),
        (r"\bnot (?:hesitate|limited to)\b|\bwithout (?:\w+ )?(?:delay|limitation)\b", " "),
        (r"\b(?:at no|without) (?:\w+ )?(?:cost|charge)\b", "free of charge"),
        (r"\b(?:rather than|instead of|other than|apart from|free (?:of|from))\b|≠", "except"),
        (r"\bexcept (?:if|when|where)\b", "unless"),
        (
            r"\b(?:in the event (?:that|of)|provid(?:ed|ing) that|on (?:the )?condition that"
            r"|so long as|(?<=, )provided(?= you| the| it)"
            r"|(?<=, )should(?= you| the| any)|(?:^|(?<=\. ))should(?![^.?]{0,200}\?))\b",
            "if",
        ),
        (
            r"\b(?:in (?:the )?case|as long as|subject to|provided|depending on|assuming|even if"
            r"|(?<!, )who)\b",
            "when",
        ),
        (r"\b(?:prior to|in advance of)\b", "before"),
        (r"\b(?:subsequent to|(?<!the )following)\b", "after"),
        (r"\b(?:before|after) (?:that|this)(?=,| (?:s?he|it|they|we|you|the)\b)", " "),
        (r",(?=(?: \w+,?){1,5} n?or\b)", " "),  # A list is one clause.
    )
]
_NEGATOR = re.compile("not?|never|neither|none|nobody|nothing|nowhere|without|unless")
_IMPLIED = re.compile(
    r"nor|non|except|only|instead|rare(?:ly)?|seldom|hardly|scarcely|barely|few|little|stop\w*"
    r"|(?:fail|lack|refus|refrain|avoid|prohibit|forbid|exclu|exempt|absen|ceas|contra)\w*"
    r"|den(?:y|ie[sd])|prevent\w*"
)
_NOT_UNLESS = re.compile(r"(?:not|n['’]t|\bnever)\b([^.;]{1,200}?)\b(?:unless|until)\b", re.I)
_AFFIXED = re.compile(
    r"(?:un|non|dis|i[nmlr](?=\w+(?:ble|nt|te|al|ve|id|ct|ar|ly)$))(\w{4,})|(\w+)less"
)
_BREAK = re.compile(
    r"[.,;:!?()–—]|and|but|if|unless|when|while|because|although|though|which|who|so|until"
)
_VERB = re.compile("is|are|was|were|has|had|does|did|must|shall|should|may|might|can|could|will")
_MAY_BE_CONDITIONS = {
    "when", "whenever", "where", "once", "whether", "except", "without", "failure",
}  # fmt: skip
_REACH = 20
_IN_TIME = ("before", "after", "until")


@dataclass(frozen=True)
class _Mark:
    head: str
    """The nearest word that it governs and that both texts have, if there is one."""
    clause: frozenset[str]
    firm: bool
    """One that is not firm needs no counterpart, but may be one."""


_Finder = Callable[[list[str], set[str]], Iterator[tuple[int, bool]]]
"""From a text's tokens and the other text's stems, the place of each mark, and if it is firm."""


def same_negation(source: str, rewrite: str) -> bool:
    return _agree(*_marks(source, rewrite, _negations)) or _agree(
        *_marks(_only_if(source, rewrite), _only_if(rewrite, source), _negations)
    )


def same_conditions(source: str, rewrite: str) -> bool:
    """ "Unless" counts as "if" here, and as "not" in `same_negation`."""
    if not _agree(*_marks(source, rewrite, _words({"if", "unless"}, _MAY_BE_CONDITIONS))):
        return False
    gone, come = set(), set()
    for word in _IN_TIME:
        old, new = ({m.head for m in side} for side in _marks(source, rewrite, _words({word})))
        gone |= {(head, word == "after") for head in old - new if head}
        come |= {(head, word != "after") for head in new - old if head}
    return gone.isdisjoint(come)


def _only_if(text: str, other: str) -> str:
    """ "Do not stop unless" as "only stop if", when that is how the other text puts it."""
    return _NOT_UNLESS.sub(r" only\1if", text) if "only" in _tokens(other) else text


def _words(firm: set[str], weak: set[str] | None = None) -> _Finder:
    wanted = firm | (weak or set())
    return lambda row, _: ((at, word in firm) for at, word in enumerate(row) if word in wanted)


def _negations(row: list[str], other: set[str]) -> Iterator[tuple[int, bool]]:
    found: dict[int, bool] = {}
    for at, word in enumerate(row):
        base = "".join(affixed.groups("")) if (affixed := _AFFIXED.fullmatch(word)) else ""
        if _NEGATOR.fullmatch(word):
            found[at] = True
        elif word == "nor" or stem(word) not in other:
            firm = bool(base) and stem(base) in other and base not in FUNCTION_WORDS
            if firm or _IMPLIED.fullmatch(word) or (zipf(base) > 3 and word[:3] != "dis"):
                if at and row[at - 1] == "not":  # As in "not uncommon".
                    del found[at - 1]
                    if firm:
                        continue
                found[at] = firm
    return iter(found.items())


def _marks(source: str, rewrite: str, find: _Finder) -> tuple[list[_Mark], list[_Mark]]:
    old, new = _tokens(source), _tokens(rewrite)
    before, after = Counter(map(stem, old)), Counter(map(stem, new))
    # A word that the source repeats cannot tell its clauses apart.
    anchors = {word for word in after if before[word] == 1 and word.isalnum()}
    return (
        [_mark(old, at, firm, anchors) for at, firm in find(old, set(after))],
        [_mark(new, at, firm, anchors) for at, firm in find(new, set(before))],
    )


def _mark(row: list[str], at: int, firm: bool, anchors: set[str]) -> _Mark:
    def goes_on(word: str) -> bool:
        return not (_BREAK.fullmatch(word) or (row[at] == "not" and _VERB.fullmatch(word)))

    ahead = takewhile(goes_on, row[at + 1 : at + _REACH])
    behind = takewhile(
        lambda word: not _BREAK.fullmatch(word), row[max(at - _REACH, 0) : at + 1][::-1]
    )
    near = [stem(word) for word in (*ahead, *behind) if word not in FUNCTION_WORDS]
    near = [word for word in near if word in anchors]
    return _Mark(near[0] if near else "", frozenset(near), firm)


def _agree(old: list[_Mark], new: list[_Mark]) -> bool:
    return _answered(old, new) and _answered(new, old)


def _answered(marks: list[_Mark], others: list[_Mark]) -> bool:
    governed = Counter(word for other in others for word in other.clause)
    heads = [mark.head for mark in marks if mark.firm]
    if len(heads) > len(others):  # One "not" cannot answer both marks of "not … without".
        needed = Counter(word for mark in marks if mark.firm for word in mark.clause)
        if any(governed[head] < needed[head] for head in heads):
            return False
    own = {word for mark in marks for word in mark.clause}
    spare = sum(other.head not in own for other in others)
    # A mark whose whole clause was reworded could be the counterpart of any one.
    adrift = sum(other.firm and not other.head for other in others)
    unanswered = sum(head not in governed for head in heads if head)
    return unanswered <= adrift and unanswered + heads.count("") <= spare


@lru_cache(maxsize=64)  # Each guard reads both texts several times.
def _tokens(text: str) -> list[str]:
    text = without_denials(" ".join(text.split())).lower()
    for pattern, spelling in _ONE_SPELLING:
        text = pattern.sub(spelling, text)
    return tokens(text)
