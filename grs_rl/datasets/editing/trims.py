"""Drop the words that a sentence is still true and whole without."""

from spacy.tokens import Doc, Token

from search.surface import cut

_FILLERS = frozenset(
    """also then thus therefore still even very quite rather already ever now currently eventually
    various particular specific respective actual overall entire""".split()  # noqa: SIM905
)


def drop_fillers(doc: Doc) -> str:
    text = doc.text
    for token in filter(_is_filler, reversed(doc)):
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
