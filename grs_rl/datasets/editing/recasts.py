"""Say the same thing more directly. Each rule gives the text back if it finds nothing to do."""

from collections.abc import Callable

from spacy.tokens import Doc, Span, Token

from rewards.morphology import inflect
from rewards.text import capitalise
from search.syntax import children, subtree

_LONGEST_MOVED = 7
_AS_OBJECT = {"he": "him", "she": "her", "they": "them", "we": "us", "i": "me"}
_AS_SUBJECT = {"him": "he", "her": "she", "them": "they", "us": "we", "me": "I"}
_ACTIONS = ("ion", "ment", "ance", "ence", "al", "ure", "ery")
_BEFORE_AN_ACTION = ("for", "by", "after", "before", "on", "upon", "following", "through")
_SHARED_LETTERS = 4


def active(doc: Doc) -> str:
    """ "The fee is set by the council." -> "The council sets the fee." """
    verb = doc[:].root
    subjects, helpers = children(verb, "nsubjpass"), children(verb, "aux", "auxpass")
    actors = [noun for by in children(verb, "agent") for noun in children(by, "pobj")]
    if len(subjects) != 1 or len(actors) != 1 or children(verb, "conj", "neg") or not helpers:
        return doc.text
    subject, actor = subtree(subjects[0]), subtree(actors[0])
    in_a_row = subject.end + len(helpers) == verb.i == actor.start - 2
    if not (in_a_row and _is_movable(subject) and _is_movable(actor)):
        return doc.text
    opening = _AS_SUBJECT.get(actor.text, actor.text)
    acted = f"{opening} {_active_verb(verb, helpers, actor.root)} {_as_object(subject)}"
    before, after = doc.text[: subject.start_char], doc.text[actor.end_char :]
    return f"{before}{acted}{after}" if before else capitalise(acted) + after


def plain_condition(doc: Doc) -> str:
    """ "Should the pain return, call us." -> "If the pain returns, call us." """
    for should in (token for token in doc if token.lower_ == "should" and "?" not in doc.text):
        verb, subjects = should.head, children(should.head, "nsubj", "nsubjpass")
        if len(subjects) != 1 or subjects[0].left_edge.i != should.i + 1 or verb.i < subjects[0].i:
            continue
        first = [*(t for t in children(verb, "aux", "auxpass") if t != should), verb][0]
        if first.tag_ in ("VB", "VBP") and not children(verb, "neg", "conj"):
            between = doc.text[should.idx + len(should) : first.idx]
            clause = f"{'If' if should.is_title else 'if'}{between}{_present(first, subjects[0])}"
            return doc.text[: should.idx] + clause + doc.text[first.idx + len(first) :]
    return doc.text


def verb_for_noun(doc: Doc, verbs_behind: Callable[[str], list[str]]) -> str:
    """ "after the removal of the cast" -> "after removing the cast" """
    for noun in doc[1:-2]:
        is_action = noun.tag_ == "NN" and noun.is_lower and noun.text.endswith(_ACTIONS)
        link, first = noun.head, noun.left_edge
        is_bare = doc[first.i : noun.i].text == "the" and not children(noun, "conj")
        follows = link.lower_ in _BEFORE_AN_ACTION and link.i == first.i - 1
        if not (is_action and is_bare and follows and noun.nbor().text == "of"):
            continue
        for verb in verbs_behind(noun.text):
            if noun.text.startswith(verb[:_SHARED_LETTERS]):
                return f"{doc.text[: first.idx]}{inflect(verb, 'VBG')} {doc[noun.i + 2 :].text}"
    return doc.text


def _active_verb(verb: Token, helpers: list[Token], actor: Token) -> str:
    first = helpers[0]
    if first.tag_ == "MD":
        perfect = len(helpers) > 2
        return f"{first.text} have {verb.text}" if perfect else f"{first.text} {verb.lemma_}"
    if first.lemma_ == "have":
        return f"{'had' if first.tag_ == 'VBD' else _present(first, actor)} {verb.text}"
    return inflect(verb.lemma_, "VBD") if first.tag_ == "VBD" else _present(verb, actor)


def _present(verb: Token, subject: Token) -> str:
    plural = subject.tag_ in ("NNS", "NNPS") or children(subject, "conj")
    if not (plural or subject.lower_ in ("you", "we", "us", "they", "them", "i", "me")):
        return inflect(verb.lemma_, "VBZ")
    return "are" if verb.lemma_ == "be" else verb.lemma_


def _is_movable(phrase: Span) -> bool:
    """ "No fee is set by us" does not mean "We set no fee" to every reader."""
    plain = all(not token.is_punct and token.pos_ != "VERB" for token in phrase)
    return plain and len(phrase) <= _LONGEST_MOVED and phrase[0].lower_ not in ("no", "neither")


def _as_object(phrase: Span) -> str:
    first = phrase[0]
    if first.pos_ == "PROPN" or first.ent_type_ in ("NORP", "PERSON", "LANGUAGE"):
        return phrase.text
    return _AS_OBJECT.get(phrase.text.lower(), phrase.text[0].lower() + phrase.text[1:])
