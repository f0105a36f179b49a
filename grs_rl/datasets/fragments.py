"""Broken sentences of the kinds that a policy writes when it games a reward."""

import random
from collections.abc import Iterable

from spacy.tokens import Doc

from search.surface import as_sentence, cut
from search.syntax import children, finite_verb, is_clause, subtree

_PHRASES = ("prep", "advcl", "acl", "relcl", "appos", "conj", "pobj", "dobj", "attr", "agent")


def fragment_examples(docs: Iterable[Doc], rng: random.Random) -> list[tuple[str, int]]:
    """For each well-formed sentence, a whole one (label 1) and a broken one (label 0)."""
    examples = []
    for doc in docs:
        if len(list(doc.sents)) != 1 or not is_clause(doc[:].root):
            continue
        kinds = [
            found
            for make in (_phrases, _phrases, _tails, _dangling, _missing_words, _wrong_joins)
            if (found := make(doc))
        ]
        if kinds:
            whole = [doc.text, *_shortened(doc)]
            examples += [(rng.choice(whole), 1), (rng.choice(rng.choice(kinds)), 0)]
    return examples


def _shortened(doc: Doc) -> list[str]:
    """Whole sentences that are short, so that shortness alone does not give a fragment away."""
    root = doc[:].root
    ends = [
        child.left_edge
        for child in children(root, "conj", "advcl", "cc")
        if child.i > root.i + 2 and child.left_edge.nbor(-1).dep_ != "cc"
    ]
    return [as_sentence(doc.text[: end.idx]) for end in ends[:1]]


def _phrases(doc: Doc) -> list[str]:
    """A phrase with no clause of its own: "In the western outskirts of the town." """
    heads = (token for token in doc if token.dep_ in (*_PHRASES, "nsubj", "nsubjpass"))
    return [
        as_sentence(subtree(head).text)
        for head in heads
        if len(subtree(head)) >= 3
        and (not is_clause(head) or head.dep_ == "relcl" or children(head, "mark"))
        and subtree(head)[0].lower_ != "that"
    ]


def _tails(doc: Doc) -> list[str]:
    """A sentence without its subject: "Was built in 1910." """
    verb = finite_verb(doc[:].root)
    return [as_sentence(doc.text[verb.idx :])] if verb is not None and verb.i > 0 else []


def _dangling(doc: Doc) -> list[str]:
    """A sentence that stops before a word which it needs: "The prison lies in." """
    return [
        as_sentence(doc[: token.i + 1].text)
        for token in doc[2:-2]
        if token.dep_ in ("prep", "mark", "auxpass", "ROOT")
        and (token.dep_ != "ROOT" or token.lemma_ in ("be", "have", "become", "include"))
    ]


def _missing_words(doc: Doc) -> list[str]:
    """A sentence that lost its verb, a preposition or a head noun."""
    root = doc[:].root
    needed = [
        token
        for token in doc[1:]
        if (token == root and not children(root, "aux", "auxpass"))
        or (token.dep_ == "auxpass" and (token.head == root or token.head.dep_ == "relcl"))
        or (token.dep_ == "prep" and token.i + 1 < len(doc) and token.nbor().dep_ == "det")
        or (token.pos_ == "NOUN" and token.nbor(-1).lower_ in ("a", "an", "the"))
    ]
    return [cut(doc.text, token.idx, token.idx + len(token)) for token in needed]


def _wrong_joins(doc: Doc) -> list[str]:
    """A split that supplies the wrong opening: "It located in Bavaria", "It is was built"."""
    tails = [token for token in doc if token.dep_ in ("acl", "advcl") and token.tag_ == "VBG"]
    joins = [f"It {doc[token.i : token.right_edge.i + 1]}" for token in tails]
    joins += [f"It {subtree(t)}" for t in doc if t.dep_ == "appos" and len(subtree(t)) > 2]
    root = doc[:].root
    if root.tag_ == "VBZ" and root.lemma_ != "be":
        joins.append(f"It is {doc[root.i :]}")
    return [as_sentence(text) for text in joins]
