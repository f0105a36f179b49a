"""What word lists can tell of a sentence: its measures, conditions, hedges and asides."""

import re
from collections.abc import Mapping
from functools import lru_cache
from itertools import groupby

from rewards.mentions import NUMBER_WORDS, names, negations, numbers
from rewards.text import plain_words

QUALIFIERS = frozenset(
    """allegedly apparently approximately barely commonly formerly frequently generally hardly
    largely likely mainly merely mostly nearly normally occasionally only partially partly possibly
    potentially predominantly presumably previously primarily probably purportedly rarely
    reportedly roughly scarcely slightly supposedly typically unlikely usually virtually falsely
    wrongly incorrectly unsuccessfully originally initially""".split()  # noqa: SIM905
)

_SPELLED = re.compile(f"^(?:{'|'.join(sorted(NUMBER_WORDS, key=len, reverse=True))})")
_BEFORE_NUMBER = rf"(?= \W?(?:\d|(?:one|{'|'.join(NUMBER_WORDS)})\b))"
_PERIOD = "(?:second|minute|hour|day|night|morning|evening|week|month|year)"
_MONTH = "(?:jan|febr)uary|march|april|may|june|july|august|october|(?:sept|nov|dec)ember"
_MEASURE = re.compile(
    rf"""[$£€¥](?=\s?\d) | (?:(?<=\d)\s?|(?<=[a-z]\s))%
    | \b(?:\d[\d.,]{{0,30}}|one|{"|".join(NUMBER_WORDS)})[\s-]?(?:working\s|business\s)?
      (?:{_PERIOD}|m?c?g|[kcm]?[ml]|kg|(?:milli|kilo)?(?:gram|met(?:re|er)|lit(?:re|er))|mile|foot|feet
      |inche?|tablet|capsule|dose|unit|time|dollar|pound|euro|[ap]m)(?=s?\b)""",
    re.VERBOSE,
)
_RELATIONS = {
    "if": r"if|provided that|(?:as|so) long as|in the event|on condition|when(?:ever)?|^should",
    "unless": r"unless|except|excluding|apart from",
    "until": r"until|till",
    "before": r"before(?:hand)?|prior to|in advance|earlier than",
    "by": rf"by(?= \d\d?(?:[:.]\d\d)? ?(?:[ap]m|{_MONTH})\b| (?:{_MONTH}|\w+day)\b)",
    "after": r"after(?:wards?)?|(?<!the )following|later than",
    "because": r"because|(?:due|owing) to",
    "more": r"(?:more|greater|higher|longer|larger|older)(?= (?:\w+ ){0,5}than)|at least|minimum"
    rf"|(?:over|above|exceed\w*|in excess of){_BEFORE_NUMBER}|or (?:more|over|above|older)",
    "less": r"(?:less|fewer|lower|shorter|smaller|younger)(?= (?:\w+ ){0,5}than)|at most|maximum"
    rf"|(?:under|below|within|up to){_BEFORE_NUMBER}|or (?:less|fewer|under|below|younger)",
    "rate": rf"per(?! cent)|(?:every|each)(?:{_BEFORE_NUMBER}| {_PERIOD})|daily|weekly|monthly"
    rf"|annually|(?<=[es] )an? {_PERIOD}",
}
_LIMITS = {
    "doubt": r"alleged\w*|apparently|reportedly|supposedly|possibl[ey]|probabl[ey]|perhaps|likely"
    r"|(?-i:may)|might|can|could|able|hypothe\w+|expected",
    "duty": r"must|shall|(?:have|has|had|needs?|required|obliged) to",
    "advice": r"(?<!^)should|recommend\w*|advis\w+",
    "estimate": r"approximately|roughly|circa|nearly|almost|(?:about|around|some)(?= \W?\d)",
    "share": r"main(?:ly)?|most(?:ly)?|majority|largely|primarily|predominantly|usually|often"
    r"|typically|generally|commonly|frequently|sometimes|occasional(?:ly)?|normally|principal(?:ly)?"
    r"|common|many",
    "failure": r"falsely|wrongly|incorrectly|unsuccessful\w*|fail\w*",
    "seldom": r"rare(?:ly)?|seldom|hardly|scarcely|barely|unlikely|uncommon|infrequent\w*",
    "one of": r"one of|among",
    "range": r"(?:between|from)(?= \W?\d[\d.,]* (?:and|to) )",
    "rank": r"first|only|last|final|sole(?:ly)?",
    "rise": r"increas\w+|rise[ns]?|rose|rising|raise[ds]?|gr[eo]w\w*",
    "fall": r"decreas\w+|declin\w+|reduc\w+|falls?|fell|falling|drop\w*|lower\w*|cuts?",
}
_MODALS = {
    **dict.fromkeys(("must", "shall", "mustn't"), "duty"),
    **dict.fromkeys(("should", "shouldn't"), "advice"),
    **dict.fromkeys(("may", "might", "can", "cannot", "can't", "could", "couldn't"), "doubt"),
    **dict.fromkeys(("will", "won't"), "future"),
}
ASIDE = re.compile(
    r"""(?<=\ )\([^()]*\) | (?<=\ )\[[^\[\]]*\]
    | (?<=,\ )(?:(?:also|often|sometimes|commonly|formerly)\ (?:known|called|referred|spelled))
      [^,.;()]*(?=,\ (?!or|and)|\.$)
    | (?:(?<=,\ )(?:including|for\ example|especially|particularly|notably)|(?<=\ )such\ as)\s
      (?:(?!\b(?:is|are|was|were|has|have|had|can|will|but|which|\w+ed)\b)[^.;()]){0,400}(?=\.$)""",
    re.VERBOSE,
)
"""Brackets, other names for a thing, and closing lists of examples."""
_WEIGHTY = re.compile(
    r"\b(?:not?|never|if|unless|except|only|max\w*|up to)\b|\d ?(?:mc?g|ml)\b|[$£€]"
    r"|\b(?:by|on|from|until|before|after|within|due) (?:\d|[A-Z][a-z]+ \d|\w+day\b)"
)
_INSTRUCTION = re.compile(
    r"\b(?:must|shall|should|(?-i:may|^May)|can|will|you|your|please|any|all|every|requir\w+|need\w*)\b",
    re.IGNORECASE,
)


def measures(text: str) -> set[str]:
    """Numbers with their units, and signs of money and per cent."""
    found = (re.sub(r"[\s,-]", "", measure) for measure in _MEASURE.findall(text.lower()))
    return {_SPELLED.sub(lambda word: NUMBER_WORDS[word[0]], measure) for measure in found}


def relations(text: str) -> set[str]:
    """The kinds of condition, order in time and comparison that `text` states."""
    return _kinds(_RELATIONS, text)


def limits(text: str) -> set[str]:
    """The kinds of hedge, rank and direction that narrow what `text` claims."""
    return _kinds(_LIMITS, text)


def modals(text: str) -> list[str]:
    """The kinds of modal verb in `text`, in order, with a run of one kind counted once."""
    kinds = (
        _MODALS[word] for word in plain_words(re.sub("May|^Should", "", text)) if word in _MODALS
    )
    return [kind for kind, _ in groupby(kinds)]


@lru_cache(maxsize=100_000)
def is_logical(word: str) -> bool:
    """A negation, a number, or a word such as "prior" that may state a relation or a limit."""
    phrase = f"{word} to"
    return bool(negations(word) or numbers(word) or relations(phrase) or limits(phrase))


@lru_cache(maxsize=4096)
def is_statement(text: str) -> bool:
    """In a rule, a condition, a comparison or a denial, even a modifier changes what is true."""
    exacting = relations(text) - {"before", "after", "because", "until"}
    return not (exacting or negations(text) or _INSTRUCTION.search(text))


def is_weighty(remark: str) -> bool:
    """One that holds a dose, a price, a deadline, a condition or a negation is no aside."""
    return bool(_WEIGHTY.search(remark))


def without_asides(text: str) -> str:
    return ASIDE.sub(lambda aside: aside[0] if is_weighty(aside[0]) else "", text)


def invented(source: str, candidate: str) -> set[str]:
    """Numbers and names in `candidate` that `source` does not have."""
    return (numbers(candidate) - numbers(source)) | (names(candidate) - set(plain_words(source)))


def lost(source: str, candidate: str) -> set[str]:
    """Numbers and names that `source` has outside asides and `candidate` does not have."""
    main = without_asides(source)
    amounts = (numbers(main) - numbers(candidate)) | (measures(main) - measures(candidate))
    return amounts | (names(main) - set(plain_words(candidate)))


def _kinds(patterns: Mapping[str, str], text: str) -> set[str]:
    return {kind for kind, forms in patterns.items() if re.search(rf"(?i)\b(?:{forms})\b", text)}
