"""Read the numbers of a text, each with its sign, comparator and units."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import lru_cache

_CARDINALS = """zero one two three four five six seven eight nine ten eleven twelve thirteen
    fourteen fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy
    eighty ninety"""
_ORDINALS = """zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh
    twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth
    thirtieth fortieth fiftieth sixtieth seventieth eightieth ninetieth"""
_VALUES = {
    word: value
    for words in (_CARDINALS, _ORDINALS)
    for word, value in zip(words.split(), [*range(20), *range(20, 100, 10)], strict=True)
}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_SYNONYMS = {
    **dict.fromkeys(("half", "½"), "1/2"),
    **dict.fromkeys(("quarter", "¼"), "1/4"),
    **dict.fromkeys(("once", "single", "a", "an"), "1"),
    **dict.fromkeys(("twice", "both", "pair", "couple", "double"), "2"),
    "¾": "3/4",
}
_PERIODS = {"fortnight": ("2", "week"), "decade": ("10", "year"), "century": ("100", "year")}
_VAGUE = re.compile("one|first|second|once|single|an?|both|pair|couple|double|quarter")
"""These may stand for a number, but as often do not."""

_METRE, _LITRE = "met(?:re|er)s?", "lit(?:re|er)s?"
UNITS = {
    "%": r"%|per ?cent(?:age)?", "$": r"\$|dollars?|usd", "£": "£|pounds?|gbp|lbs?",
    "€": "€|euros?|eur", "¥": "¥|yen", "cent": "cents?|pence|p", "°C": "(?:° ?|degrees? )c|celsius",
    "°F": "(?:° ?|degrees? )f|fahrenheit", "°": "°|degrees?", "mcg": "mcg|[µμu]g|micrograms?",
    "mg": "mg|milligrams?", "g": "g|grams?", "kg": "kg|kilo(?:gram)?s?", "t": "ton(?:ne)?s?",
    "oz": "oz|ounces?", "ml": f"ml|milli{_LITRE}", "dl": f"dl|deci{_LITRE}", "l": f"l|{_LITRE}",
    "tsp": "tsp|teaspoon(?:ful)?s?", "tbsp": "tbsp|tablespoon(?:ful)?s?", "mmol": "mmol",
    "iu": "iu|units?", "mm": f"mm|milli{_METRE}", "cm": f"cm|centi{_METRE}", "m": f"m|{_METRE}",
    "km": f"km|kilo{_METRE}", "inch": "inch(?:es)?", "ft": "ft|foot|feet", "yd": "yd|yards?",
    "mi": "mi|miles?|mph", "acre": "acres?", "ha": "ha|hectares?", "sec": "secs?|seconds?",
    "min": "mins?|minutes?", "h": "h|hrs?|hours?|hourly", "day": "days?|daily",
    "workday": "(?:working|business) days?", "week": "weeks?|weekly", "month": "months?|monthly",
    "year": "(?:years?|yrs?)(?![ -]old| of age)|yearly|annual(?:ly)?|annum",
    "am": r"am|a\.m|in the morning", "pm": r"pm|p\.m|in the (?:afternoon|evening)", "bc": "bce?",
}  # fmt: skip
_LARGER = "(?:more|greater|higher|longer|larger|bigger|older|later)"
_SMALLER = "(?:less|fewer|lower|shorter|smaller|younger|earlier|sooner)"
BOUNDS = {
    "≥": rf"≥|>=|at least|minimum|(?:or|and) (?:{_LARGER}|over|above|up)(?! than| to| \W?\d)",
    "≤": rf"≤|<=|at most|maximum|up to|within"
    rf"|(?:or|and) (?:{_SMALLER}|under|below)(?! than| \W?\d)",
    ">": rf">|{_LARGER} than|over|above|exceed(?:s|ed|ing)?|in excess of|upwards of|beyond",
    "<": rf"<|{_SMALLER} than|under|below",
}


def any_of(kinds: Mapping[str, str]) -> str:
    """A pattern for any form of any kind, though not as part of a longer word."""
    edge = r"(?:(?<![^\W\d_])|(?![^\W\d_]))"
    return f"{edge}(?:{'|'.join(kinds.values())}){edge}"


def kind_of(form: str, kinds: Mapping[str, str]) -> str:
    return next((kind for kind in kinds if re.fullmatch(kinds[kind], form, re.IGNORECASE)), "")


_UNIT, _BOUND = any_of(UNITS), any_of(BOUNDS)
_SCALE = f"(?:{'|'.join(_SCALES)})"
_TENS, _ONES = "|".join(_CARDINALS.split()[20:]), "|".join(w for w in _VALUES if _VALUES[w] < 10)
_SMALL = rf"(?:(?:{_TENS})[ -](?:{_ONES})|{'|'.join(_VALUES)})\b"
_DENIED = (
    rf"(?:\b(?:no|not|never|cannot)|n['’]t) (?:\w+ )?(?=(?:{_LARGER}|{_SMALLER}) than|exceed)"
    r"|(?:\b(?:not|cannot)|n['’]t) (?:be |go )?(?=over|above|under|below)"
)
_SPAN = r"(?:over|under) (?:an?|the) (?!age )\w+ of"  # As in "over a period of 5 years".
_QUANTITY = re.compile(
    rf"""(?:(?P<denied>{_DENIED})?(?P<bound>(?!and |or |{_SPAN}){_BOUND}) ?"""
    r"(?:(?:(?:an?|the) )?(?:(?:\w+ ){0,2}of )|age[ds]? |(?<=than )(?-i:[A-Z][a-z]+ ))?)?"
    r"(?P<minus>(?<![\w%°)/-])(?<![\d%] )[-−–](?=[$£€]?\.?\d)|− |\b(?:minus|negative) )?"
    r"(?P<money>[$£€¥] ?)?"
    r"(?P<number>(?:(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+|(?<![\w.])(?=\.\d))(?:[.:]\d+)*"
    rf"(?:/\d\b(?!/))?[⁻⁰¹²³⁴-⁹]*|\b{_SMALL}|\b(?:an? )?{_SCALE}\b)"
    rf"(?:[ -]{_SCALE}\b(?:(?: and)? {_SMALL})?){{0,4}}"
    rf"|\b(?:half|twice|once|single|both|pair|couple|double|quarter)\b|[½¼¾]"
    rf"|\b(?:{'|'.join(_PERIODS)})(?:ly)?\b|\ban?(?= {_UNIT}))"
    r"(?:(?:st|nd|rd|th)\b)?"
    rf"(?:(?: (?:calendar|consecutive|full|more|square|sq|times|an?))?[ -]?(?P<unit>{_UNIT})[2²]?"
    rf"| [a-z]{{4,20}}(?= (?:per|an?|each|every) {_UNIT}| (?=\w+ly\b){_UNIT}))?"  # 2 pills a day
    rf"(?:(?: ?/ ?| per | an? | each | every | )(?P<rate>{_UNIT}))?"
    rf"(?:(?: years?(?: old| of age))? (?P<late>(?=and |or |at ){_BOUND})|(?P<plus>\+(?!\d)))?"
    r"(?P<frozen> below zero)?",
    re.IGNORECASE,
)
_RANGE = re.compile(r" ?[-–—] ?| (?:to|and|or) ")
_A_UNIT, _A_BOUND = re.compile(_UNIT, re.IGNORECASE), re.compile(_BOUND, re.IGNORECASE)


@dataclass(frozen=True)
class Quantity:
    start: int
    end: int
    value: str
    negative: bool
    bound: str
    unit: str
    rate: str
    """The unit after "per"."""
    firm: bool
    """False for a word such as "one", which a rewrite may freely add or drop."""


@lru_cache(maxsize=64)
def quantities(text: str) -> tuple[Quantity, ...]:
    found = [_read(match) for match in _QUANTITY.finditer(text)]
    for at in range(1, len(found)):
        low, high = found[at - 1 : at + 1]
        if _RANGE.fullmatch(text, low.end, high.start):
            if len(low.value) == 4 and len(high.value) == 2 and low.value[2:] < high.value:
                found[at] = replace(high, value=low.value[:2] + high.value)  # As in 1990-95.
            found[at - 1] = replace(low, unit=low.unit or high.unit)
    return tuple(found)


@lru_cache(maxsize=64)
def loose_marks(text: str) -> frozenset[str]:
    """The units and comparators that stand beside no number."""
    rest = _QUANTITY.sub(lambda match: "#" if _read(match).firm else match[0], text)
    units = {kind_of(form, UNITS) for form in _A_UNIT.findall(rest)}
    return frozenset(units | {kind_of(form, BOUNDS) for form in _A_BOUND.findall(rest)})


def without_denials(text: str) -> str:
    """`text` without each negation that is part of a number, as in "no more than 5"."""
    return _QUANTITY.sub(
        lambda match: f" {match[0][len(match['denied']) :]}" if match["denied"] else match[0], text
    )


def is_measure(word: str) -> bool:
    return word in _VALUES or (len(word) > 1 and bool(_A_UNIT.fullmatch(word)))


def _read(match: re.Match[str]) -> Quantity:
    number = match["number"].lower()
    bound = kind_of(match["bound"] or match["late"] or ("≥" if match["plus"] else ""), BOUNDS)
    unit = kind_of((match["money"] or match["unit"] or "").strip(), UNITS)
    period = _PERIODS.get(number.removesuffix("ly"))
    value, unit = period or (_value(number), unit)
    vague = bool(period or _VAGUE.fullmatch(number))
    rate = kind_of(match["rate"] or (match["money"] and match["unit"]) or "", UNITS)
    return Quantity(
        *match.span(),
        value=value,
        negative=bool(match["minus"] or match["frozen"]),
        bound={">": "≤", "<": "≥"}.get(bound, bound) if match["denied"] else bound,
        unit=unit or rate,  # So that "twice each day" is "twice daily".
        rate=rate if unit else "",
        firm=not vague or (number in ("one", "once") and bool(unit)),
    )


def _value(number: str) -> str:
    """One spelling for each number. A phone number or a clause such as 4.10.2 is left alone."""
    number = _SYNONYMS.get(number, number).replace(",", "").removesuffix(":00")
    total = part = Decimal(0)
    for word in re.split("[ -]", number):
        if word in _SCALES:
            part = (part or Decimal(1)) * _SCALES[word]
            total, part = (total + part, Decimal(0)) if _SCALES[word] > 100 else (total, part)
        elif word in _VALUES or re.fullmatch(r"(?!0\d\d)\d{0,12}(?:\.\d{1,9})?", word):
            part += Decimal(str(_VALUES.get(word, word)))
        elif word not in ("a", "an", "and"):
            return number
    return f"{(total + part).normalize():f}"
