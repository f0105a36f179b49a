"""Numbers, and the signs around them, are not made up, changed or lost."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import product

from rewards.guards.places import Mention, traded
from rewards.guards.quantities import Quantity, loose_marks, quantities
from rewards.guards.signs import same_signs
from rewards.text import words

_BY = re.compile(r"\b[Bb]y (?:[A-Z][a-z]+ )?$")
_LABEL = re.compile(r"\(([a-z]|[ivx]{2,4})\)")
_ABBREVIATION = re.compile(r"\([\"“'‘]?([A-Z][a-z]?[A-Z]\w{0,6})[\"”'’]?\)")


def true_numbers(source: str, rewrite: str) -> bool:
    """No number is made up or trades places, and each keeps its sign, comparison and unit."""
    source, rewrite = _spaced(source), _spaced(rewrite)
    old, new = quantities(source), quantities(rewrite)
    readings: dict[tuple[str, bool], set[tuple[str, ...]]] = defaultdict(set)
    for quantity in old:
        readings[quantity.value, quantity.negative].update(_marks(quantity, source))
    loose = loose_marks(source), loose_marks(rewrite)
    for quantity in new:
        options = product(readings[quantity.value, quantity.negative], _marks(quantity, rewrite))
        if quantity.firm and not any(_agree(was, now, *loose) for was, now in options):
            return False
    return same_signs(source, rewrite) and not traded(source, _firm(old), rewrite, _firm(new))


def all_numbers(source: str, rewrite: str) -> bool:
    """Every number is still there, as is every list mark and abbreviation in brackets."""
    source, rewrite = _spaced(source), _spaced(rewrite)
    needed = {(each.value, each.unit) for each in quantities(source) if each.firm}
    said = Counter(each.value for each in quantities(rewrite))
    return (
        Counter(value for value, _ in needed) <= said
        and set(_LABEL.findall(source)) - {"s"} <= set(re.findall(r"\b([a-z]+)\)", rewrite))
        and set(_ABBREVIATION.findall(source)) <= set(words(rewrite.replace("_", "")))
    )


def _spaced(text: str) -> str:
    return " ".join(text.split())


def _marks(quantity: Quantity, text: str) -> set[tuple[str, ...]]:
    """Each reading of its comparator and units: "by 5 May" may mean "no later than 5 May"."""
    bounds = {quantity.bound}
    is_deadline = _BY.search(text, max(quantity.start - 16, 0), quantity.start)
    if is_deadline and quantity.unit in ("", "am", "pm"):
        bounds.add(quantity.bound or "≤")
    return {(bound, quantity.unit, quantity.rate) for bound in bounds}


def _agree(
    old: tuple[str, ...], new: tuple[str, ...], loose_old: frozenset[str], loose_new: frozenset[str]
) -> bool:
    """A mark may leave its number's side, as when "5 mg daily" becomes "Each day, take 5 mg"."""
    return all(
        was == now or (not was and now in loose_old) or (not now and was in loose_new)
        for was, now in zip(old, new, strict=True)
    )


def _firm(found: Sequence[Quantity]) -> list[Mention]:
    return [(each.start, each.end, each.value) for each in found if each.firm]
