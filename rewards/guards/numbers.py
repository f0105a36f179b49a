"""Numbers, and the signs around them, are not made up, changed or lost."""

import re
from collections import Counter, defaultdict

from rewards.guards.places import Mention, traded
from rewards.guards.quantities import Quantity, loose_marks, quantities
from rewards.guards.signs import same_signs
from rewards.text import words

_LABEL = re.compile(r"\(([a-z]|[ivx]{2,4})\)")
_ABBREVIATION = re.compile(r"\([\"“'‘]?([A-Z][a-z]?[A-Z]\w{0,6})[\"”'’]?\)")


def true_numbers(source: str, rewrite: str) -> bool:
    old, new = quantities(source), quantities(rewrite)
    readings = defaultdict(set)
    for quantity in old:
        readings[quantity.value, quantity.negative].add(_marks(quantity))
    loose = loose_marks(source), loose_marks(rewrite)
    for quantity in new:
        options = readings[quantity.value, quantity.negative]
        if quantity.firm and not any(_agree(marks, _marks(quantity), *loose) for marks in options):
            return False
    return same_signs(source, rewrite) and not traded(source, _firm(old), rewrite, _firm(new))


def all_numbers(source: str, rewrite: str) -> bool:
    """Every number is still there, as is every list mark and abbreviation in brackets."""
    needed = {(each.value, each.unit) for each in quantities(source) if each.firm}
    said = Counter(each.value for each in quantities(rewrite))
    return (
        Counter(value for value, _ in needed) <= said
        and set(_LABEL.findall(source)) - {"s"} <= set(re.findall(r"\b([a-z]+)\)", rewrite))
        and set(_ABBREVIATION.findall(source)) <= set(words(rewrite.replace("_", "")))
    )


def _marks(quantity: Quantity) -> tuple[str, ...]:
    return quantity.bound, quantity.unit, quantity.rate


def _agree(
    old: tuple[str, ...], new: tuple[str, ...], loose_old: set[str], loose_new: set[str]
) -> bool:
    """A mark may leave its number's side, as when "5 mg daily" becomes "Each day, take 5 mg"."""
    return all(
        was == now or (not was and now in loose_old) or (not now and was in loose_new)
        for was, now in zip(old, new, strict=True)
    )


def _firm(found: list[Quantity]) -> list[Mention]:
    return [(each.start, each.end, each.value) for each in found if each.firm]
