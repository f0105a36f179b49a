"""The exact rules that a rewrite has to pass. What needs a sense of language is the judge's."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from types import MappingProxyType

from rewards.guards.clauses import same_conditions, same_negation
from rewards.guards.form import same_spelling, whole_text
from rewards.guards.glosses import all_glosses
from rewards.guards.names import all_names, true_names
from rewards.guards.numbers import all_numbers, true_numbers
from rewards.guards.quotations import same_quotations
from rewards.guards.scope import same_scope

__all__ = ["GUARDS", "Guard"]


@dataclass(frozen=True)
class Guard:
    passes: Callable[[str, str], bool]
    """Takes a source and its rewrite."""
    against_loss: bool = False
    """A failure means only that detail was dropped."""


GUARDS: Mapping[str, Guard] = MappingProxyType(
    {
        "true_names": Guard(true_names),
        "true_numbers": Guard(true_numbers),
        "same_negation": Guard(same_negation),
        "same_conditions": Guard(same_conditions),
        "same_scope": Guard(same_scope),
        "same_quotations": Guard(same_quotations),
        "same_spelling": Guard(same_spelling),
        "whole_text": Guard(whole_text),
        "all_names": Guard(all_names, against_loss=True),
        "all_numbers": Guard(all_numbers, against_loss=True),
        "all_glosses": Guard(all_glosses, against_loss=True),
    }
)
