"""Cuts that leave a whole sentence. Whether a reader can spare the detail is for a label to say."""

import re
from collections.abc import Iterator

from spacy.tokens import Doc, Token

from rewards.alignment import align
from rewards.edits import Edit, Span
from rewards.guards import GUARDS
from rewards.text import zipf
from search.surface import cut
from search.syntax import subtree

_BRACKET = re.compile(r"(?<= )(?:\([^()]*\)|\[[^\[\]]*\])")
_SET_OFF = ("appos", "relcl", "acl", "advcl", "advmod", "prep", "npadvmod")
_EXAMPLES = ("such as ", "including ", "for example", "especially ", "particularly ")
_EVERYDAY = 5.0
_KEPT_BY_ALL = [g.passes for name, g in GUARDS.items() if name not in ("all_names", "all_numbers")]


def details(doc: Doc) -> list[Edit]:
    """Asides first, and then lone modifiers. They may overlap."""
    text = doc.text
    spans = [match.span() for match in _BRACKET.finditer(text)]
    spans += [*_asides(doc), *((t.idx, t.idx + len(t)) for t in doc if _is_lone_modifier(t))]
    shorter = (cut(text, *span) for span in dict.fromkeys(spans))
    safe = (each for each in shorter if all(passes(text, each) for passes in _KEPT_BY_ALL))
    return [edits[0] for each in safe if len(edits := align(text, each).edits) == 1]


def _asides(doc: Doc) -> Iterator[Span]:
    for head in (token for token in doc if token.dep_ in _SET_OFF):
        phrase = subtree(head)
        before = doc.text[: phrase.start_char].rstrip()[-1:]
        after = doc.text[phrase.end_char :].lstrip()[:1]
        opens = before in ("", ",") or phrase.text.startswith((",", *_EXAMPLES))
        closes = after in (",", ".", ";") or phrase.text.endswith(",")
        if opens and closes and 2 * len(phrase) <= len(doc):
            yield phrase.start_char, phrase.end_char


def _is_lone_modifier(token: Token) -> bool:
    if list(token.children) or token.ent_type_ or not (token.is_lower and token.whitespace_):
        return False
    if token.i and not token.nbor(-1).whitespace_:
        return False
    if token.dep_ == "advmod":
        return token.tag_ == "RB" and token.i < token.head.i
    return token.dep_ == "amod" and token.tag_ == "JJ" and zipf(token.text) < _EVERYDAY
