"""Questions about a dependency parse."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass", "expl")
_FINITE_TAGS = ("VBD", "VBZ", "VBP", "MD")


def children(token: Token, *labels: str) -> list[Token]:
    return [child for child in token.children if child.dep_ in labels]


def subtree(token: Token) -> Span:
    return token.doc[token.left_edge.i : token.right_edge.i + 1]


def finite_verb(verb: Token) -> Token | None:
    """The word that carries the tense of `verb`'s clause: its first auxiliary, or itself."""
    first = [*children(verb, "aux", "auxpass"), verb][0]
    return first if first.tag_ in _FINITE_TAGS else None


def is_clause(head: Token) -> bool:
    """Whether `head` has both a subject and a finite verb."""
    return bool(children(head, *SUBJECTS)) and finite_verb(head) is not None
