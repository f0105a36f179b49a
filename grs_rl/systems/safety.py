"""The safety net: fast text rules that a policy's output has to pass."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain

from rewards.first_release import guards
from rewards.guards.kept_words import lost_terms
from rewards.text import INDEFINITE, indefinite_article
from search.hunks import partial_rewrites

Rule = Callable[[str, str], bool]

NO_FALSEHOOD: tuple[Rule, ...] = (
    guards.well_formed,
    guards.no_repetition,
    guards.real_words,
    guards.nothing_invented,
    guards.same_logic,
    guards.same_roles,
    guards.same_limits,
    guards.no_opposites,
    guards.same_grammar,
    guards.same_articles,
    guards.same_quotes,
)
NO_LOSS: tuple[Rule, ...] = (guards.nothing_lost, guards.nothing_cut)


def safety_rules(known_swaps: bool, may_lose: bool = False) -> tuple[Rule, ...]:
    swaps = (guards.known_swaps,) if known_swaps else ()
    return NO_FALSEHOOD + (() if may_lose else NO_LOSS) + swaps


@dataclass(frozen=True)
class SafetyNet:
    rules: Sequence[Rule] = NO_FALSEHOOD + NO_LOSS
    keep: Sequence[str] = ()

    def broken(self, source: str, text: str) -> tuple[str, ...]:
        names = tuple(rule.__name__ for rule in self.rules if not rule(source, text))
        return (*names, "keep_words") if lost_terms(source, text, self.keep) else names

    def passing(self, source: str, texts: Sequence[str]) -> list[str]:
        return [text for text in texts if text and not self.broken(source, text)]

    def salvage(self, source: str, text: str) -> str:
        """As many of a rewrite's edits as pass together. With none, the source."""
        rewrites = chain([text] if text else [], partial_rewrites(source, text))
        options = (_with_right_articles(rewrite, source) for rewrite in rewrites)
        return next((option for option in options if not self.broken(source, option)), source)


def _with_right_articles(text: str, source: str) -> str:
    """A wrong "a" or "an" is better mended than made to cost the whole edit."""

    def mended(match: re.Match[str]) -> str:
        right = match[1][0] + indefinite_article(match[2])[1:]
        return match[0] if match[0] in source else f"{right} {match[2]}"

    return INDEFINITE.sub(mended, text)
