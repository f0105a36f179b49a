"""Drop the words that a sentence is still true and whole without."""

import re

from spacy.tokens import Doc, Token

from rewards.facts import ASIDE, QUALIFIERS
from rewards.text import zipf
from search.surface import cut

_SIGNPOST = re.compile(
    r"(?:In addition|Additionally|Furthermore|Moreover|Indeed|In fact|Similarly|Likewise), "
    r"|(?<=, )(?:however|therefore|moreover|in fact|in turn|of course)(?=, )"
)
_CONTRAST = re.compile(r"^(?:However|Nevertheless|Nonetheless|On the other hand|In contrast), ")
_RARE = 4.4


def drop_asides(text: str) -> str:
    for pattern in (ASIDE, _SIGNPOST):
        for match in reversed(list(pattern.finditer(text))):
            text = cut(text, *match.span())
    return _CONTRAST.sub("But ", text)


def drop_modifiers(doc: Doc) -> str:
    text = doc.text
    for token in reversed(doc):
        if _is_ornament(token):
            text = cut(text, token.idx, token.idx + len(token))
    return text


def _is_ornament(token: Token) -> bool:
    """A lone "-ly" adverb, or the rare one of two adjectives, unless it limits the claim."""
    if list(token.children) or token.lower_ in QUALIFIERS or token.ent_type_:
        return False
    if token.i + 1 == len(token.doc) or not (token.whitespace_ or token.nbor().text == ","):
        return False
    if token.i > 0 and token.nbor(-1).text == "-":
        return False
    if token.dep_ == "advmod":
        negated = any(child.dep_ == "neg" for child in token.head.children)
        needed = negated or (token.head.dep_ == "amod" and token.head.pos_ == "VERB")
        return token.lower_.endswith("ly") and token.i < token.head.i and not needed
    modifiers = [child for child in token.head.lefts if child.dep_ in ("amod", "compound")]
    return (
        token.dep_ == "amod"
        and token.tag_ == "JJ"
        and token.is_lower
        and modifiers[:1] == [token]
        and len(modifiers) > 1
        and zipf(token.lower_) < _RARE
    )
