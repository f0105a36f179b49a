"""Swap hard words for easy ones where a word list and a masked LM agree."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from lemminflect import getAllLemmas
from spacy.tokens import Doc, Span, Token

from grs_rl.datasets.editing.lexicon import MAX_PHRASE_WORDS, Lexicon, is_easier
from grs_rl.models.masked_lm import MaskedLm
from rewards.morphology import inflect
from rewards.text import FUNCTION_WORDS, plain_words, zipf
from search.surface import replace

_OPEN_CLASSES = ("NOUN", "VERB", "ADJ", "ADV")
_MIN_PHRASE_COUNT = 3
_MIN_COUNT = 2
_SYNONYM_EVIDENCE = 1.5
_MIN_SCORE = -6.5


@dataclass(frozen=True)
class _Slot:
    span: tuple[int, int]
    evidence: dict[str, float]


class Substituter:
    def __init__(
        self, lexicon: Lexicon, synonyms: Callable[[str, str], list[str]], suggest: MaskedLm
    ) -> None:
        self._lexicon, self._synonyms, self._suggest = lexicon, synonyms, suggest

    def __call__(self, docs: Sequence[Doc]) -> list[str]:
        texts = [doc.text for doc in docs]
        slots = {index: found for index, doc in enumerate(docs) if (found := self._slots(doc))}
        queries = [(texts[index], [slot.span for slot in found]) for index, found in slots.items()]
        for (index, found), fits in zip(slots.items(), self._suggest(queries), strict=True):
            for slot, fit in reversed(list(zip(found, fits, strict=True))):
                used = set(plain_words(texts[index])) - FUNCTION_WORDS
                scores = {
                    word: fit[word] + math.log(evidence)
                    for word, evidence in slot.evidence.items()
                    if word in fit and word not in used
                }
                if scores and max(scores.values()) > _MIN_SCORE:
                    best = max(scores, key=scores.__getitem__)
                    texts[index] = replace(texts[index], *slot.span, best)
        return texts

    def _slots(self, doc: Doc) -> list[_Slot]:
        """Places with some evidence, longest phrase first and never next to each other."""
        slots, at = [], 0
        while at < len(doc):
            for span in (doc[at : at + size] for size in range(MAX_PHRASE_WORDS, 0, -1)):
                if _is_plain(span) and (evidence := self._evidence(span)):
                    slots.append(_Slot((span.start_char, span.end_char), evidence))
                    at = span.end
                    break
            at += 1
        return slots

    def _evidence(self, span: Span) -> dict[str, float]:
        mined = self._lexicon.get(span.text.lower(), {})
        if len(span) > 1 or span[0].pos_ not in _OPEN_CLASSES:
            return {word: count for word, count in mined.items() if count >= _MIN_PHRASE_COUNT}
        token = span[0]
        if token.dep_ == "compound" or any(child.dep_ == "compound" for child in token.children):
            return {}
        evidence: dict[str, float] = dict.fromkeys(
            (inflect(word, token.tag_) for word in self._synonyms(token.lemma_, token.pos_)),
            _SYNONYM_EVIDENCE,
        )
        for word, count in self._mined_forms(token).items():
            if count >= _MIN_COUNT or word in evidence:
                evidence[word] = evidence.get(word, 0) + count
        return {
            word: weight * (zipf(word) - zipf(token.lower_))
            for word, weight in evidence.items()
            if is_easier(word, token.lower_)
        }

    def _mined_forms(self, token: Token) -> dict[str, int]:
        """Swaps seen for any form of the word, put into the form that it has here."""
        tags = {"VERB": ("VB", "VBD", "VBN", "VBG", "VBZ"), "NOUN": ("NN", "NNS")}
        forms = {inflect(token.lemma_, tag) for tag in tags.get(token.pos_, ())} | {token.lower_}
        counts: dict[str, int] = {}
        for form in sorted(forms):
            for easy, count in self._lexicon.get(form, {}).items():
                for lemma in getAllLemmas(easy, token.pos_).get(token.pos_, ())[:1]:
                    if lemma != "be" and (token.pos_ != "ADV" or form == token.lower_):
                        word = inflect(lemma, token.tag_)
                        counts[word] = counts.get(word, 0) + count
        return counts


def _is_plain(span: Span) -> bool:
    """Ordinary words: no name, number, quotation or part of a hyphenated word."""
    text = span.doc.text
    around = text[max(0, span.start_char - 1) : span.end_char + 1]
    quoted = text[: span.start_char].count('"') % 2 == 1
    ordinary = all(t.is_alpha and (t.is_lower or t.i == 0) and t.pos_ != "PROPN" for t in span)
    return ordinary and not quoted and not set("-'’/") & set(around)
