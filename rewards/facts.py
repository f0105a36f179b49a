"""The facts of a sentence that text rules can check: numbers, names, negation and conditions."""

import re

from rewards.text import FUNCTION_WORDS, WORD, plain_words, sentences, zipf

QUALIFIERS = frozenset(
    """allegedly apparently approximately barely commonly formerly frequently generally hardly
    largely likely mainly merely mostly nearly normally occasionally only partially partly possibly
    potentially predominantly presumably previously primarily probably purportedly rarely
    reportedly roughly scarcely slightly supposedly typically unlikely usually virtually falsely
    wrongly incorrectly unsuccessfully""".split()  # noqa: SIM905
)

_NUMBER_WORDS = {
    word: str(value)
    for value, word in enumerate(
        "two three four five six seven eight nine ten eleven twelve".split(),  # noqa: SIM905
        start=2,
    )
} | {
    word: word
    for word in """twenty thirty forty fifty sixty seventy eighty ninety hundred thousand million
    billion trillion half twice""".split()  # noqa: SIM905
}
_DIGITS = re.compile(r"\d+(?:[.,]\d+)*")
_NEGATION = re.compile(
    r"\b(?:not(?! only)|no(?!\.\s*\d)|never|neither|none|nobody|nothing|nowhere|without|cannot"
    r"|unable)\b|n['’]t\b",
    re.IGNORECASE,
)
_RELATIONS = {
    "if": ("if", "provided that", "as long as", "in the event"),
    "unless": ("unless", "except", "excluding"),
    "before": ("before", "prior to", "until"),
    "after": ("after", "(?<!the )following", "afterwards"),
    "more": ("(?:more|greater|higher|longer|larger|older) than", "at least", r"over(?= \W?\d)"),
    "less": ("(?:less|fewer|lower|shorter|smaller|younger) than", "at most", r"under(?= \W?\d)"),
}
_RELATION_PATTERNS = {
    name: re.compile(rf"\b(?:{'|'.join(forms)})\b", re.IGNORECASE)
    for name, forms in _RELATIONS.items()
}
_LIMITS = {
    "doubt": r"alleged\w*|apparently|reportedly|supposedly|possibl[ey]|probabl[ey]|perhaps|likely"
    r"|(?-i:may)|might|could|hypothe\w+",
    "estimate": r"approximately|roughly|circa|nearly|almost|(?:about|around|some)(?= \W?\d)",
    "share": r"main(?:ly)?|most(?:ly)?|majority|largely|primarily|predominantly|usually|often"
    r"|typically|generally|commonly|frequently|sometimes|occasional(?:ly)?",
    "range": r"(?:between|from)(?= \W?\d[\d.,]* (?:and|to) )",
    "rank": r"first|only|last|sole(?:ly)?",
    "rise": r"increas\w+|rise[ns]?|rose|rising|raise[ds]?|gr[eo]w\w*",
    "fall": r"decreas\w+|declin\w+|reduc\w+|falls?|fell|falling|drop\w*|lower\w*|cuts?",
}
_LIMIT_PATTERNS = {
    name: re.compile(rf"\b(?:{forms})\b", re.IGNORECASE) for name, forms in _LIMITS.items()
}
ASIDE = re.compile(
    r"""(?<=\ )\([^()]*\) | (?<=\ )\[[^\[\]]*\]
    | (?<=,\ )(?:(?:also|often|sometimes|commonly|formerly)\ (?:known|called|referred|spelled))
      [^,.;()]*(?=,\ (?!or|and)|\.$)
    | (?<=,\ )(?:such\ as|including|for\ example|especially|particularly|notably)\s
      (?:(?!\b(?:is|are|was|were|has|have|had|can|will|but|which|\w+ed)\b)[^.;()])*(?=\.$)""",
    re.VERBOSE,
)
"""Brackets, other names for a thing, and closing lists of examples."""
_COMMON = 3.0


def numbers(text: str) -> set[str]:
    """Numbers in one spelling, so that "1,000" is "1000" and "two" is "2"."""
    digits = {number.replace(",", "") for number in _DIGITS.findall(text)}
    return digits | {_NUMBER_WORDS[word] for word in plain_words(text) if word in _NUMBER_WORDS}


def names(text: str) -> set[str]:
    """Capitalised words, lower-cased. One that opens a sentence counts only if it is rare."""
    found = set()
    for sentence in sentences(text):
        for index, word in enumerate(WORD.findall(sentence)):
            plain = plain_words(word)[0]
            is_name = word[0].isupper() and (index > 0 or zipf(plain) < _COMMON)
            if is_name and re.split("'", plain)[0] not in FUNCTION_WORDS:
                found.add(plain)
    return found


def negations(text: str) -> int:
    return len(_NEGATION.findall(text))


def relations(text: str) -> set[str]:
    """The kinds of condition, order in time and comparison that `text` states."""
    return {name for name, pattern in _RELATION_PATTERNS.items() if pattern.search(text)}


def limits(text: str) -> set[str]:
    """The kinds of hedge, rank and direction that narrow what `text` claims."""
    return {name for name, pattern in _LIMIT_PATTERNS.items() if pattern.search(text)}


def without_asides(text: str) -> str:
    return ASIDE.sub("", text)


def invented(source: str, candidate: str) -> set[str]:
    """Numbers and names in `candidate` that `source` does not have."""
    return (numbers(candidate) - numbers(source)) | (names(candidate) - set(plain_words(source)))


def lost(source: str, candidate: str) -> set[str]:
    """Numbers and names that `source` has outside asides and `candidate` does not have."""
    main = without_asides(source)
    return (numbers(main) - numbers(candidate)) | (names(main) - set(plain_words(candidate)))
