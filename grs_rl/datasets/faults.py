"""Faults to plant in a parsed sentence. Each function gives every edit of its kind that it can."""

import random
import re
from collections.abc import Callable, Iterator

from spacy.tokens import Doc, Span, Token

from grs_rl.data.wordnet import WordNet
from rewards.edits import Edit
from rewards.morphology import inflect
from rewards.text import capitalise, zipf
from search.syntax import children, finite_verb, is_clause, subtree

_CONFUSED = [
    group.split()
    for group in (
        *("must may", "must can", "should will", "might will", "could must", "may will"),
        *("before after until", "if unless because although", "and or", "when although"),
        *("all some no", "few many", "most some", "always sometimes never", "often rarely"),
        *("more less", "above below", "over under", "with without", "inside outside"),
        *("from to", "by for", "of at", "in of", "on with", "for against", "as on"),
        *("he they it", "we they you", "your our their", "is was", "are were", "has had"),
    )
]
"""Closed classes whose members never mean the same."""
_SIGN = re.compile(r"[≤≥≠<>±−%$£€°] ?|(?<= )-(?=\d)")
_TELLING_BRACKET = re.compile(r" ?\((?:[^()]*\d[^()]*|[a-z]|[ivx]+|[A-Z]{2,}s?)\)")
_OTHER_TENSE = {"VBD": "VBZ", "VBZ": "VBD", "VBN": "VBG", "VBG": "VBN", "VB": "VBD", "VBP": "VBD"}
_RARE = 3.8
_WORDS_OF_A_FACT = 7


class Faults:
    def __init__(self, wordnet: WordNet, rng: random.Random) -> None:
        self._wordnet, self._rng = wordnet, rng

    def __call__(self, doc: Doc) -> list[Edit]:
        """One fault of each kind that the sentence allows, in random order."""
        kinds: list[Callable[[Doc], Iterator[Edit]]] = [
            *(self._opposite, self._near_thing, self._broader_thing, self._confused_word),
            *(self._other_number, _shared_stem, _lost_small_word, _added_small_word, _other_form),
            *(_lost_limit, _lost_bracket, _lost_sign, _lost_argument, _lying_split),
            *(_lost_clause, _lost_item, _completed_fragment),
        ]
        found = [self._rng.choice(edits) for kind in kinds if (edits := list(kind(doc)))]
        return self._rng.sample(found, len(found))

    def _opposite(self, doc: Doc) -> Iterator[Edit]:
        for token in _ordinary(doc):
            opposites = self._wordnet.opposites(token.lemma_, token.pos_)
            yield from (_swap(token, inflect(word, token.tag_)) for word in opposites[:1])

    def _near_thing(self, doc: Doc) -> Iterator[Edit]:
        """Another thing of the same kind, as "toe" is to "finger"."""
        for token in _ordinary(doc):
            if token.pos_ == "NOUN" and not self._wordnet.is_abstract(token.lemma_):
                sisters = self._wordnet.sisters(token.lemma_, "NOUN")
                yield from (_swap(token, inflect(w, token.tag_)) for w in sisters if zipf(w) > 3.5)

    def _broader_thing(self, doc: Doc) -> Iterator[Edit]:
        """One thing in a list, or the head of a term of art, gives way to its whole class."""
        for token in _ordinary(doc):
            listed = token.dep_ == "conj" or children(token, "conj", "compound")
            if token.pos_ == "NOUN" and listed and zipf(token.lemma_) < _RARE:
                broader = self._wordnet.broader(token.lemma_, "NOUN")
                yield from (_swap(token, inflect(word, token.tag_)) for word in broader[:1])

    def _confused_word(self, doc: Doc) -> Iterator[Edit]:
        for token in doc:
            others = [w for group in _CONFUSED if token.lower_ in group for w in group]
            if others := [word for word in others if word != token.lower_]:
                yield _swap(token, self._rng.choice(others))

    def _other_number(self, doc: Doc) -> Iterator[Edit]:
        for token in doc:
            if token.text.isdecimal():
                yield _swap(token, str(int(token.text) + self._rng.choice((1, 2, 10))))


def _shared_stem(doc: Doc) -> Iterator[Edit]:
    """A rare noun becomes a common word inside it, as "horn" is in "hornet"."""
    for token in _ordinary(doc):
        if token.pos_ == "NOUN" and zipf(token.lower_) < _RARE:
            starts = (token.lower_[:end] for end in range(4, len(token.lemma_) - 2))
            yield from (_swap(token, start) for start in starts if zipf(start) > 4.2)


def _lost_small_word(doc: Doc) -> Iterator[Edit]:
    for token in doc[1:-1]:
        needed = token.dep_ in ("auxpass", "neg", "prt", "cc") or token.tag_ in ("TO", "MD")
        needed |= token.dep_ in ("prep", "agent") and token.head.pos_ in ("VERB", "ADJ")
        needed |= token.pos_ == "PRON" and token.dep_ in ("nsubj", "dobj", "nsubjpass")
        needed |= token.lower_ in ("a", "an") and token.head.dep_ in ("attr", "dobj")
        if needed and token.nbor(-1).whitespace_:
            yield _without(doc[token.i : token.i + 1])


def _added_small_word(doc: Doc) -> Iterator[Edit]:
    for token in _ordinary(doc):
        if token.i and token.tag_ in ("NNS", "VBZ", "VBN") and not list(token.lefts):
            yield _swap(token, f"{'is' if token.tag_ == 'VBZ' else 'a'} {token.text}")
        elif token.dep_ in ("dobj", "nsubj") and token.left_edge.i:
            yield _swap(token.left_edge, f"of {token.left_edge.text}")
        elif token.dep_ == "ROOT" and children(token, "aux") and not children(token, "neg"):
            yield _swap(token, f"not {token.text}")


def _other_form(doc: Doc) -> Iterator[Edit]:
    """Another tense, or a passive whose subject now does the deed."""
    for token in _ordinary(doc):
        if token.tag_ not in _OTHER_TENSE or token.dep_ == "amod":
            continue
        if (other := inflect(token.lemma_, _OTHER_TENSE[token.tag_])) != token.text:
            yield _swap(token, other)
        for be in children(token, "auxpass"):
            if be.i < token.i and be.tag_ in ("VBZ", "VBD", "VB"):
                active = doc[be.i + 1 : token.i].text_with_ws + inflect(token.lemma_, be.tag_)
                yield Edit(be.idx, token.idx + len(token), active)


def _lost_limit(doc: Doc) -> Iterator[Edit]:
    """A condition, a time limit or what bounds a number."""
    for token in doc:
        first = token.left_edge.lower_
        bounds = first in ("if", "unless", "until", "except", "within", "without", "only", "almost")
        if (bounds and token.dep_ in ("advcl", "prep", "advmod")) or token.dep_ == "quantmod":
            yield _without(subtree(token))


def _lost_bracket(doc: Doc) -> Iterator[Edit]:
    """One with a number, a list mark or an abbreviation, or one that explains a rare word."""
    yield from (Edit(*match.span(), "") for match in _TELLING_BRACKET.finditer(doc.text))
    for gloss in re.finditer(r"\b([a-z]+)( \([a-z ]+\))", doc.text):
        if zipf(gloss[1]) < _RARE - 0.5:
            yield Edit(*gloss.span(2), "")


def _lost_sign(doc: Doc) -> Iterator[Edit]:
    return (Edit(*match.span(), "") for match in _SIGN.finditer(doc.text))


def _lost_argument(doc: Doc) -> Iterator[Edit]:
    """What the main verb or a preposition cannot do without."""
    for token in doc[1:]:
        main = token.dep_ in ("dobj", "attr", "ccomp", "xcomp") and token.head.dep_ == "ROOT"
        if main or token.dep_ == "pobj":
            yield _without(subtree(token))


def _lost_clause(doc: Doc) -> Iterator[Edit]:
    """One that is too long to be a mere aside."""
    for token in doc:
        if token.dep_ in ("advcl", "relcl", "acl") and len(subtree(token)) >= _WORDS_OF_A_FACT:
            yield _without(subtree(token))


def _lost_item(doc: Doc) -> Iterator[Edit]:
    """All that follows an "and" or an "or"."""
    for token in doc:
        joiners = [word for word in children(token.head, "cc") if word.i < token.i]
        if token.dep_ == "conj" and joiners and token.head.dep_ != "conj":
            yield _without(doc[joiners[-1].i : token.right_edge.i + 1 - token.right_edge.is_punct])


def _lying_split(doc: Doc) -> Iterator[Edit]:
    """The second half is a fragment, gives examples as the whole, or loses its "if"."""
    for token in doc[3:-3]:
        first = token.left_edge
        if first.i < 3 or first.i > len(doc) - 4:
            continue
        start = len(doc.text[: first.idx].rstrip(" ,"))
        second, end = first.nbor(), first.idx + len(first)
        if token.dep_ in ("prep", "acl", "relcl", "appos") and token.right_edge.i >= len(doc) - 2:
            yield Edit(start, end, f". {capitalise(first.text)}")
        if token.dep_ == "advcl" and first.lower_ in ("if", "unless", "until") and is_clause(token):
            yield Edit(start, second.idx + len(second), f". {capitalise(second.text)}")
        if first.lower_ == "including" or (first.lower_, second.lower_) == ("such", "as"):
            end = end if first.lower_ == "including" else second.idx + len(second)
            yield Edit(start, end, ". This was")
        if token.dep_ == "relcl" and first.lower_ in ("who", "which", "that"):
            verb = finite_verb(token)
            if verb is not None and verb.tag_ in ("VBZ", "VBP"):
                yield Edit(start, end, ". They" if verb.tag_ == "VBZ" else ". It")


def _completed_fragment(doc: Doc) -> Iterator[Edit]:
    """A list item that opens with a participle is given one of its own nouns as a subject."""
    if doc[0].tag_ == "VBN" and doc[0].is_lower:
        nouns = (token for token in doc if token.pos_ == "NOUN")
        yield from (Edit(0, 0, f"The {noun.lower_} was ") for noun in nouns)


def _ordinary(doc: Doc) -> Iterator[Token]:
    return (
        t for t in doc if t.is_alpha and t.is_lower and t.pos_ in ("NOUN", "VERB", "ADJ", "ADV")
    )


def _swap(token: Token, new: str) -> Edit:
    return Edit(token.idx, token.idx + len(token), capitalise(new) if token.is_title else new)


def _without(span: Span) -> Edit:
    """At a sentence's start, the next word takes over the capital."""
    text = span.doc.text
    if start := len(text[: span.start_char].rstrip(" ,")):
        return Edit(start, span.end_char, "")
    rest = len(text) - len(text[span.end_char :].lstrip(" ,"))
    return Edit(0, min(len(text), rest + 1), text[rest : rest + 1].upper())
