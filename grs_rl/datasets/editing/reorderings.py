"""Put a sentence's subject first, where a reader looks for it."""

from spacy.tokens import Doc, Token

from search.surface import as_sentence
from search.syntax import is_clause, subtree

_SETTINGS = ("in", "on", "at", "during", "after", "before", "since", "from", "by", "until")
_CLAUSES = ("relcl", "advcl", "ccomp", "conj", "acl", "parataxis")


def subject_first(doc: Doc) -> str:
    """ "In 1990, she left." -> "She left in 1990."

    With a second verb in the sentence, the phrase would seem to belong to that one.
    """
    root, first = doc[:].root, doc[0]
    if not _is_plain(doc) or first.lower_ not in _SETTINGS or first.head != root:
        return doc.text
    phrase = subtree(first)
    rest = doc[phrase.end : -1]
    if first.dep_ != "prep" or any(t.dep_ in _CLAUSES and t.pos_ in ("VERB", "AUX") for t in rest):
        return doc.text
    main = rest.text.lstrip(", ")
    if "," in main or not any(t.dep_.startswith("nsubj") and t.i < root.i for t in rest):
        return doc.text
    return as_sentence(f"{main} {_in_sentence(first, phrase.text.rstrip(', '))}")


def _is_plain(doc: Doc) -> bool:
    """One statement, with no colon or semicolon for a phrase to be moved across."""
    whole = len(list(doc.sents)) == 1 and is_clause(doc[:].root) and doc[-1].text == "."
    return whole and not any(token.text in (";", ":") for token in doc)


def _in_sentence(first: Token, text: str) -> str:
    is_name = first.pos_ == "PROPN" or first.ent_type_ in ("NORP", "PERSON") or first.text == "I"
    return text if is_name else text[0].lower() + text[1:]
