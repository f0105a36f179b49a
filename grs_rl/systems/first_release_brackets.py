"""Drop remarks in brackets before a model writes, for stored configs that set `drop_brackets`."""

from rewards.first_release import facts
from search.surface import cut


def drop_brackets(text: str) -> str:
    """Only from a plain statement, and none with a dose, a price, a deadline or a condition."""
    if not facts.is_statement(text):
        return text
    for aside in reversed(list(facts.ASIDE.finditer(text))):
        if aside[0].startswith("(") and not facts.is_weighty(aside[0]):
            text = cut(text, *aside.span())
    return text
