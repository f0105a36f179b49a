"""The hard words and stock phrases of a sentence, and how another wording takes their place."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from spacy.tokens import Doc, Span, Token

from rewards.morphology import can_be, fit_form, inflect
from rewards.text import zipf
from search.surface import cut, replace

_HARD_BELOW = {"NOUN": 4.9, "VERB": 5.2, "ADJ": 5.1, "ADV": 5.6, "ADP": 5.4, "SCONJ": 5.4, "AUX": 5}
_LONGEST_PHRASE = 5
_LETTERS = {
    **dict.fromkeys(("ADP", "SCONJ", "PART"), "P"),
    **{"DET": "D", "NOUN": "N", "ADJ": "J", "ADV": "R", "VERB": "V", "AUX": "B", "CCONJ": "C"},
    **{"PRON": "O", "INTJ": "R"},
}
_SHAPES = re.compile(
    "|".join(
        (
            "PD?J?NP?",  # in the event that, on a regular basis
            "[DRP]?[JR]P|R?VP",  # prior to, no later than, comply with
            "O?BR?[JV]P",  # is required to
            "DJ?NP",  # a number of
            "VD?J?NP?",  # make a payment
            r"([NVJR])C\1",  # null and void
            "[JN]?[JN]N",  # adverse effects
        )
    )
)
_LEAST_USES = 4
_LEAST_COHESION = 0.12
"""The share of its rarest word's uses that a phrase has."""


@dataclass(frozen=True)
class Place:
    text: str
    start: int
    end: int
    key: str
    """The same for all its forms: `notify/VERB`, `comply with/VERB`, `prior to/`."""
    tag: str
    """Of the word that inflects: a verb phrase's first, or a noun phrase's last."""

    @property
    def old(self) -> str:
        return self.text[self.start : self.end]

    @property
    def lemma(self) -> str:
        return self.key.partition("/")[0]

    @property
    def pos(self) -> str:
        return self.key.partition("/")[2]

    def in_form(self, wording: str) -> str:
        """A dictionary form, inflected as the old words are."""
        if not wording or not self.pos or not self.tag:
            return wording
        words = wording.split()
        head = -1 if self.pos == "NOUN" else 0
        if (words[head], self.tag) == ("be", "VBP"):
            words[head] = "are"
        elif can_be(words[head], self.pos):
            words[head] = inflect(words[head], self.tag)
        return " ".join(words)

    def dictionary_form(self, wording: str) -> str:
        return fit_form(wording, self.pos, "")

    def reworded(self, wording: str) -> str:
        """The whole text. An empty wording cuts the place out."""
        if not wording:
            return cut(self.text, self.start, self.end)
        return replace(self.text, self.start, self.end, self.in_form(wording))


def hard_words(doc: Doc) -> Iterator[Place]:
    text = doc.text  # spaCy joins it afresh at each call.
    for token in doc:
        if zipf(token.lower_) < _HARD_BELOW.get(token.pos_, 0) and _is_ordinary(token, text):
            yield _place(doc[token.i : token.i + 1], text)


def phrases(doc: Doc) -> Iterator[Place]:
    """Every run of words that has the shape of a stock phrase."""
    text = doc.text
    letters = "".join(_LETTERS.get(t.pos_, "-") if _is_ordinary(t, text) else "-" for t in doc)
    for start in range(len(letters)):
        for end in range(start + 2, min(len(letters), start + _LONGEST_PHRASE) + 1):
            parts_a_compound = letters[end - 1 : end + 1] in ("NN", "JN")
            if _SHAPES.fullmatch(letters, start, end) and not parts_a_compound:
                yield _place(doc[start:end], text)


def stock_phrases(docs: Iterable[Doc]) -> set[str]:
    """The keys of the phrases whose words keep each other's company."""
    uses: Counter[str] = Counter()
    for doc in docs:
        uses.update(word for token in doc for word in {token.lower_, token.lemma_.lower()})
        uses.update(place.key for place in phrases(doc))
    return {
        key
        for key, count in uses.items()
        if " " in key and count >= _LEAST_USES
        if count >= _LEAST_COHESION * min(uses[word] for word in key.partition("/")[0].split())
    }


def _place(span: Span, text: str) -> Place:
    words = [token.lower_ for token in span]
    is_noun = span[-1].pos_ == "NOUN" and span[0].pos_ in ("NOUN", "ADJ")
    head = -1 if is_noun else 0
    pos, tag = span[head].pos_, span[head].tag_
    if pos in ("NOUN", "VERB"):
        words[head] = span[head].lemma_.lower()
    else:
        pos, tag = pos if len(span) == 1 else "", ""
    return Place(text, span.start_char, span.end_char, f"{' '.join(words)}/{pos}", tag)


def _is_ordinary(token: Token, text: str) -> bool:
    """No name, and no part of a quotation, a contraction or a hyphenated word."""
    before, after = text[: token.idx], text[token.idx + len(token) :]
    quoted = before.count('"') % 2 or before.count("“") > before.count("”")
    joined = re.search(r"[\w'’/-]", before[-1:] + after[:1])
    plain = token.is_lower or (token.i == 0 and token.is_title)
    return token.is_alpha and plain and token.pos_ != "PROPN" and not (quoted or joined)
