"""Split a sentence in two along its dependency parse, keeping both halves whole sentences."""

import re
from collections.abc import Iterator

from spacy.tokens import Doc, Token

from rewards.morphology import inflect
from search.surface import as_sentence, cut
from search.syntax import children, finite_verb, is_clause, subtree

Split = tuple[str, str]

_MIN_WORDS = 4
_MAX_REPEATED_TOKENS = 3
_PERSONAL = ("he", "she", "it", "they", "we", "i", "you", "this")
_CONNECTIVES = {"and": "", "but": "But ", "yet": "But ", "so": "So "}
_CONDITIONS = ("if", "unless", "should", "when", "where", "once")
_SUBORDINATORS = {"although": "But ", "though": "But ", "whereas": "But ", "while": ""}


def split(doc: Doc) -> Split | None:
    """The most even split that any rule finds."""
    root = doc[:].root
    if len(list(doc.sents)) != 1 or not _stands_alone(root) or doc[-1].text != ".":
        return None
    rules = [_at_semicolon, _second_sentence, _reason, _concessive, _relative]
    rules += [_coordinated, _participle, _apposition] if is_clause(root) else []
    found = [
        (as_sentence(first), as_sentence(second))
        for rule in rules
        for first, second in rule(root)
        if all(len(half.split()) >= _MIN_WORDS and _balanced(half) for half in (first, second))
    ]
    return min(found, key=lambda halves: max(map(len, halves)), default=None)


def _at_semicolon(root: Token) -> Iterator[Split]:
    for mark in children(root, "punct"):
        heads = [head for head in (root, *children(root, "ccomp", "conj")) if _stands_alone(head)]
        if mark.text == ";" and len({head.i < mark.i for head in heads}) == 2:
            yield _before(mark), _from(mark.nbor()).removeprefix("and ")


def _coordinated(root: Token) -> Iterator[Split]:
    """ "She wrote it and sold it." -> "She wrote it. She sold it." """
    for verb in children(root, "conj"):
        links = [link for link in children(root, "cc") if root.i < link.i < verb.i]
        if not links or links[-1].lower_ not in _CONNECTIVES or children(root, "ccomp", "preconj"):
            continue
        link = links[-1]
        opening, rest = _CONNECTIVES[link.lower_], _from(link.nbor()).lstrip(", ")
        if is_clause(verb) and verb.left_edge.i <= link.i + 2:
            yield _before(link), opening + rest
        elif link.i > root.i + 1 and not children(root, "neg") and (subject := _subject(root)):
            helpers = " ".join(token.text for token in children(root, "aux", "auxpass"))
            if link.i + 1 != verb.left_edge.i or verb.nbor(-1).pos_ in ("NOUN", "PROPN", "NUM"):
                continue
            if finite_verb(verb) is not None and not (helpers and verb.tag_ == "VBD"):
                yield _before(link), f"{opening}{subject} {rest}"
            elif helpers and verb.tag_ == root.tag_:
                yield _before(link), f"{opening}{subject} {helpers} {rest}"


def _second_sentence(root: Token) -> Iterator[Split]:
    """ "Rest for a day, and do not drive." -> "Rest for a day. Do not drive."

    Under a condition, the second half would seem to hold always.
    """
    if any(token.lower_ in _CONDITIONS for token in root.doc[: root.i]):
        return
    for verb in (token for token in root.doc if token.dep_ == "conj" and _stands_alone(token)):
        link = verb.left_edge.nbor(-1)
        set_off = link.i > root.i and link.lower_ in _CONNECTIVES and link.nbor(-1).text == ","
        if set_off and (is_clause(verb) or not is_clause(root)) and _closes_sentence(verb):
            yield _before(link), _CONNECTIVES[link.lower_] + _from(link.nbor())


def _reason(root: Token) -> Iterator[Split]:
    """ "Do not drive, as it can make you sleepy." -> "Do not drive. This is because it can ..." """
    for verb in (token for token in root.doc if token.dep_ == "advcl" and is_clause(token)):
        mark = verb.left_edge
        if mark.lower_ in ("because", "as", "since") and _closes_sentence(verb, set_off=True):
            be = "was" if _tense(root) == "VBD" else "is"
            yield _before(mark), f"This {be} because {_from(mark.nbor())}"


def _concessive(root: Token) -> Iterator[Split]:
    """ "Although it rained, we went." -> "It rained. But we went." """
    for verb in filter(is_clause, children(root, "advcl")):
        mark, last = verb.left_edge, verb.right_edge
        if mark.lower_ not in _SUBORDINATORS:
            continue
        opening = _SUBORDINATORS[mark.lower_]
        if mark.i == 0 and opening:
            yield root.doc[1 : last.i + 1].text, opening + _from(last.nbor()).lstrip(", ")
        elif _closes_sentence(verb):
            yield _before(mark), opening + _from(mark.nbor())


def _relative(root: Token) -> Iterator[Split]:
    """ "He joined Acme, which makes tools." -> "He joined Acme. It makes tools." """
    for verb in (token for token in root.doc if token.dep_ in ("relcl", "advcl", "ccomp")):
        word, noun = verb.left_edge, verb.head
        if word.i == 0 or not is_clause(verb):
            continue
        set_off, is_subject = word.nbor(-1).text == ",", word.dep_.startswith("nsubj")
        rest = root.doc[word.i + 1 : verb.right_edge.i + 1].text
        if word.lower_ == "where" and set_off and _closes_sentence(verb):
            yield _before(word), f"There, {rest}"
        elif word.lower_ not in ("which", "who", "that") or not is_subject or word.head != verb:
            continue
        elif _closes_sentence(verb):
            if noun.dep_ == "attr" and noun.head == root and _is_defined(noun):
                yield _before(word), f"{_subject(root)} {rest}"
            elif word.lower_ == "which":
                yield _before(word), f"{'They' if _is_plural(verb, noun) else 'This'} {rest}"
            elif word.lower_ == "who" and (name := _short_name(noun)):
                yield _before(word), f"{name} {rest}"
        elif set_off and noun.head == root and noun.i == word.i - 2:
            yield from _lift_from_subject(noun, verb, rest)


def _participle(root: Token) -> Iterator[Split]:
    """ "It hit Cuba, killing ten." -> "It hit Cuba. It killed ten." """
    subject = _subject(root)
    for verb in (token for token in root.doc if token.dep_ in ("advcl", "acl")):
        first, noun = verb.left_edge, verb.head
        bare = first == verb or (first.dep_ == "advmod" and first.i == verb.i - 1)
        if not (subject and bare) or first.tag_ == "WRB" or verb.tag_ not in ("VBG", "VBN"):
            continue
        describes_subject = noun.dep_ == "attr" and noun.head == root and _is_defined(noun)
        if first.i == 0 and verb.tag_ == "VBN" and noun == root:
            main = _from(verb.right_edge.nbor()).lstrip(", ")
            phrase = subtree(verb).text
            be = _be(root, past=bool(re.search(r"^Born|\d{4}", phrase)))
            yield main, f"{subject} {be} {phrase[0].lower()}{phrase[1:]}"
        elif _closes_sentence(verb, set_off=not describes_subject) and (
            noun == root or describes_subject
        ):
            adverb, rest = root.doc[first.i : verb.i].text_with_ws, _from(verb.nbor())
            if verb.tag_ == "VBN":
                be = _be(root, past=bool(re.search(r"\bby\b|\d{4}", rest)))
                yield _before(first), f"{subject} {be} {_from(first)}"
            elif verb.lemma_ not in ("include", "follow", "accord", "depend", "be", "have"):
                result = verb.lemma_ in ("make", "cause", "lead", "result", "allow", "mean")
                tag = _tense(root, singular=result and noun == root)
                actor = "This" if result and noun == root else subject
                yield _before(first), f"{actor} {adverb}{inflect(verb.lemma_, tag)} {rest}"


def _apposition(root: Token) -> Iterator[Split]:
    """ "He lives in Ely, a small city." -> "He lives in Ely. Ely is a small city." """
    for noun in (token for token in root.doc if token.dep_ == "appos"):
        first, name = noun.left_edge, noun.head
        if first.lower_ not in ("a", "an", "one") or first.i != name.i + 2:
            continue
        if name.nbor().text != "," or name.pos_ != "PROPN" or children(noun, "conj"):
            continue
        phrase = f"{'was' if _tense(root) == 'VBD' else 'is'} {subtree(noun)}"
        if _closes_sentence(noun) and (short := _short_name(name)):
            yield _before(first), f"{short} {phrase}"
        elif name.head == root:
            yield from _lift_from_subject(name, noun, phrase)


def _lift_from_subject(noun: Token, aside: Token, predicate: str) -> Iterator[Split]:
    """ "Ely, a small city, lies here." -> "Ely is a small city. It lies here." """
    doc, span = noun.doc, subtree(aside)
    if noun.dep_.startswith("nsubj") and noun.left_edge.i == 0 and (again := _subject(noun.head)):
        rest = cut(doc.text, 0, span.end_char)
        if rest[:1].isalpha():
            yield f"{doc[: noun.i + 1]} {predicate}", f"{again} {rest[0].lower()}{rest[1:]}"


def _subject(verb: Token) -> str | None:
    """How a second sentence can refer to `verb`'s subject. No rule guesses a person's gender."""
    subjects = children(verb, "nsubj", "nsubjpass")
    if len(subjects) != 1:
        return None
    [noun] = subjects
    if noun.lower_ in _PERSONAL:
        return "I" if noun.text == "I" else noun.lower_
    if noun.pos_ not in ("NOUN", "PROPN") or noun.left_edge.lower_ in ("no", "few", "neither"):
        return None
    if _is_plural(verb, noun):
        return "they"
    complement = next(iter(children(verb, "attr")), noun)
    if noun.ent_type_ != "PERSON" and not (_is_person(noun) or _is_person(complement)):
        named_thing = noun.ent_type_ in ("GPE", "LOC", "FAC") or complement is not noun
        if noun.pos_ == "NOUN" or named_thing or noun.left_edge.lower_ == "the":
            return "it"
    return _short_name(noun)


def _short_name(noun: Token) -> str | None:
    if noun.pos_ == "PROPN" and noun.ent_type_ == "PERSON":
        return noun.text
    phrase = noun.doc[noun.left_edge.i : noun.i + 1]
    if noun.pos_ == "PROPN" and len(phrase) <= _MAX_REPEATED_TOKENS:
        return re.sub(r"^The ", "the ", phrase.text) if not children(noun, "prep") else None
    return f"the {noun.lower_}" if noun.pos_ == "NOUN" else None


def _is_person(noun: Token) -> bool:
    """Word vectors tell "singer" and "queen" from "river" well enough to avoid "it"."""
    vocabulary = noun.doc.vocab

    def closeness(*examples: str) -> float:
        return max(float(noun.similarity(vocabulary[word])) for word in examples)

    if noun.pos_ != "NOUN" or not noun.has_vector:
        return False
    people = closeness("man", "woman", "politician", "singer", "footballer", "writer", "king")
    things = closeness("town", "song", "book", "team", "film", "system", "company", "animal")
    return people > things or noun.lower_.endswith(("ist", "ian", "man"))


def _is_plural(verb: Token, noun: Token) -> bool:
    finite = finite_verb(verb)
    if finite is not None and (finite.tag_ == "VBZ" or finite.lower_ == "was"):
        return False
    plural_verb = finite is not None and (finite.tag_ == "VBP" or finite.lower_ == "were")
    return plural_verb or noun.tag_ in ("NNS", "NNPS") or bool(children(noun, "conj"))


def _is_defined(noun: Token) -> bool:
    """In "X is a N that ...", the clause is true of X. In "the first N that ...", it is more."""
    plain = noun.left_edge.lower_ in ("a", "an") and not children(noun.head, "neg", "expl")
    return plain and _subject(noun.head) is not None


def _tense(root: Token, singular: bool = False) -> str:
    finite = finite_verb(root)
    tag = finite.tag_ if finite is not None and finite.tag_ != "MD" else "VBZ"
    return "VBZ" if singular and tag == "VBP" else tag


def _be(root: Token, past: bool) -> str:
    plural = _subject(root) in ("they", "we", "you")
    if past or _tense(root) == "VBD":
        return "were" if plural else "was"
    return "are" if plural else "is"


def _stands_alone(verb: Token) -> bool:
    """A statement or a command."""
    helpers = {token.lower_ for token in children(verb, "aux", "auxpass")}
    return is_clause(verb) or (verb.tag_ == "VB" and helpers <= {"do"})


def _closes_sentence(head: Token, set_off: bool = False) -> bool:
    first = head.left_edge
    if first.i == 0 or head.right_edge.i < len(head.doc) - 2:
        return False
    return not set_off or first.nbor(-1).text == ","


def _balanced(text: str) -> bool:
    pairs = (("(", ")"), ("[", "]"), ("“", "”"))
    return text.count('"') % 2 == 0 and all(text.count(a) == text.count(b) for a, b in pairs)


def _before(token: Token) -> str:
    return token.doc.text[: token.idx]


def _from(token: Token) -> str:
    return token.doc.text[token.idx :]
