"""Drop the words that a sentence is still true and whole without."""

import re
from collections.abc import Callable

from spacy.tokens import Doc, Token

from rewards.first_release.facts import ASIDE, QUALIFIERS
from rewards.guards import GUARDS
from rewards.text import zipf
from search.surface import cut

_SIGNPOST = re.compile(
    r"(?:In addition|Additionally|Furthermore|Moreover|Indeed|In fact|Similarly|Likewise), "
    r"|(?<=, )(?:however|therefore|moreover|in fact|in turn|of course)(?=, )"
)
# No rule can tell a gloss from a remark, so a bracket goes only if it says that it gives examples.
_MAY_EXPLAIN = re.compile(r"[(\[](?!such as |for example|for instance|e\. ?g\.)")
# Examples are often names, and a sentence stays true without them.
_CHECKS = [guard.passes for name, guard in GUARDS.items() if name != "all_names"]
_CONTRAST = re.compile(r"^(?:However|Nevertheless|Nonetheless|On the other hand|In contrast), ")
_FILLERS = frozenset(
    """also then thus therefore still even very quite rather already ever now currently eventually
    various particular specific respective actual overall entire""".split()  # noqa: SIM905
)
_RARE = 4.4


def drop_asides(text: str) -> str:
    for pattern in (ASIDE, _SIGNPOST):
        for match in reversed(list(pattern.finditer(text))):
            shorter = cut(text, *match.span())
            if not _MAY_EXPLAIN.match(match[0]) and all(
                passes(text, shorter) for passes in _CHECKS
            ):
                text = shorter
    return _CONTRAST.sub("But ", text)


def drop_modifiers(doc: Doc) -> str:
    return _without(doc, _is_ornament)


def drop_fillers(doc: Doc) -> str:
    return _without(doc, _is_filler)


def _without(doc: Doc, is_needless: Callable[[Token], bool]) -> str:
    text = doc.text
    for token in filter(is_needless, reversed(doc)):
        text = cut(text, token.idx, token.idx + len(token))
    return text


def _is_filler(token: Token) -> bool:
    """A plain adverb, or an adjective such as "various", in a clause that denies nothing."""
    if list(token.children) or token.i + 1 == len(token.doc) or not token.nbor().is_alpha:
        return False
    if any(other.dep_ == "neg" for other in token.sent) or token.ent_type_:
        return False
    is_modifier = token.dep_ in ("advmod", "amod") and token.i < token.head.i
    return is_modifier and token.lower_ in _FILLERS and (token.i == 0 or token.nbor(-1).text != "-")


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
