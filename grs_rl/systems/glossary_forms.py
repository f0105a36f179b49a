"""The inflections of a term, each with the same inflection of its replacement."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import product

import lemminflect

from rewards.text import FUNCTION_WORDS

AS_LISTED = ""
"""The tag of a form that is not inflected. The others are the Penn Treebank's."""

_TAGS = {
    "NOUN": ("NN", "NNS"),
    "VERB": ("VB", "VBP", "VBZ", "VBD", "VBN", "VBG"),
    "ADJ": ("JJ", "JJR", "JJS"),
}
_DEGREES = {"JJR": "more", "JJS": "most"}
_USUAL = {("be", "VBP"): ("are",), ("get", "VBN"): ("got",), ("person", "NNS"): ("people",)}
"""Where the dictionary's first form is not the one to write."""

_ADVERBS = r"(?:(?:not|never|also|already|all|just|yet|now|then|since|\w+ly) )*"
_AUXILIARY = r"(?:am|is|are|was|were|be|been|being|has|have|had|having|gets?|got)(?:n't)?"
_BEFORE_PARTICIPLE = re.compile(
    rf"(?:\b{_AUXILIARY}|'ve|\b(?:the|an?|any|if|when|once|unless|as)) {_ADVERBS}"
    rf"(?:\w+e[dn],? (?:and |or )?)?$|^{_AUXILIARY} "
)
_BEFORE_INFINITIVE = re.compile(
    rf"(?:^|\b(?:to|can|cannot|could|may|might|must|shall|should|will|would|do|does|did|please) "
    rf"|n't ){_ADVERBS}$"
)
_BEFORE_VERB = re.compile(rf"\b(?:he|she|it|who|which) {_ADVERBS}$")
_PLURAL_SUBJECT = re.compile(rf"\b(?:we|you|they|people|children|\w+[^\Wsu]s) {_ADVERBS}$")


def inflections(term: str, replacement: str) -> Iterator[tuple[str, str, str]]:
    """Each tag, with the two in that form. Both may be listed in any one form that they share."""
    old, new = term.split(), replacement.split()
    for part in _TAGS:
        if part == "ADJ" and len(old) + len(new) > 2:
            continue
        at, to = _head(old, part), _head(new, part)
        olds, news = _paradigms(old[at], part), _paradigms(new[to], part)
        pairs = ((a, b) for a in olds for b in news if _agree(old[at], a, new[to], b))
        for old_forms, new_forms in list(pairs)[:1]:
            for tag, forms in old_forms.items():
                spelled_out = (f"{_DEGREES[tag]} {new[to]}",) if tag in _DEGREES else ()
                for form, wanted in product(forms, new_forms.get(tag, spelled_out)[:1]):
                    yield tag, _with(old, at, form), _with(new, to, wanted)


def fitting(forms: Mapping[str, str], before: str, after: str) -> str:
    """One spelling may be several forms: "commenced" is "began" or "begun". Its place decides."""
    before = before.lower().replace("’", "'")
    likely = ["VBN"] * bool(_BEFORE_PARTICIPLE.search(before) or after.startswith(" by "))
    likely += ["VBZ"] * bool(_BEFORE_VERB.search(before))
    if forms.get("VB", "").split()[:1] == ["be"] and not _BEFORE_INFINITIVE.search(before):
        likely.append("VBP")
    tag = next(
        tag for tag in (*likely, AS_LISTED, "VB", "NN", "NNS", "VBD", *forms) if tag in forms
    )
    plural = tag == "VBD" and _PLURAL_SUBJECT.search(before)
    return re.sub(r"^was\b", "were", forms[tag]) if plural else forms[tag]


def _head(words: Sequence[str], part: str) -> int:
    """The word that inflects: "*make* a claim", "housing *benefit*", "*place* of work"."""
    if part != "NOUN":
        return 0
    links = (at for at, word in enumerate(words[1:]) if word.lower() in FUNCTION_WORDS)
    return next(links, len(words) - 1)


def _paradigms(word: str, part: str) -> list[dict[str, tuple[str, ...]]]:
    """The forms by tag of each lemma that `word` could have, itself first."""
    if len(word) > 1 and word.removesuffix("s").isupper():
        letters = word.removesuffix("s")
        return [{"NN": (letters,), "NNS": (letters + "s",)}] * (part == "NOUN")
    if not word.replace("-", "").isalpha() or (part != "VERB" and word.lower() in FUNCTION_WORDS):
        return []
    lemmas = lemminflect.getAllLemmas(word).get(part, ())
    if not lemminflect.getAllLemmas(word) and word.lower() not in FUNCTION_WORDS and part != "ADJ":
        lemmas = lemminflect.getAllLemmasOOV(word, part).get(part, ()) if word[-1] in "sd" else ()
        lemmas = (*lemmas, word)
    else:
        lemmas = sorted(lemmas, key=lambda lemma: lemma != word)
    return [
        {
            tag: (*_USUAL.get((lemma, tag), ()), *forms)
            for tag in _TAGS[part]
            if (forms := lemminflect.getInflection(lemma, tag, inflect_oov=part != "ADJ"))
        }
        for lemma in dict.fromkeys(lemmas)
    ]


def _agree(
    old: str, olds: Mapping[str, Sequence[str]], new: str, news: Mapping[str, Sequence[str]]
) -> bool:
    return any(old in forms and new in news.get(tag, ()) for tag, forms in olds.items())


def _with(words: Sequence[str], at: int, word: str) -> str:
    return " ".join([*words[:at], word, *words[at + 1 :]])
