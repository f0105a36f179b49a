"""What operations need from a parser, and how spaCy's and benepar's output supplies it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from search.loop import UnsupportedTextError
from search.syntax import SUBJECTS, children, is_clause, subtree

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc, Span

MAX_PARSED_WORDS = 120

_NO_PHRASE = ("ROOT", "det", "punct", "aux", "auxpass", "cc", "case", "mark", "neg", "prt", "dep")
_INSIDE_A_NAME = ("compound", "nummod", "poss", "quantmod", "nmod")


@dataclass(frozen=True)
class Word:
    text: str
    start: int
    end: int
    lemma: str
    pos: str
    tag: str
    dependency: str
    in_entity: bool


@dataclass(frozen=True)
class Parse:
    text: str
    words: tuple[Word, ...]
    phrases: tuple[tuple[int, int], ...]
    """Character spans, longest first, without the whole sentence."""


class Parser(Protocol):
    def __call__(self, texts: Sequence[str], /) -> list[Parse]: ...


def dependency_phrases(doc: Doc) -> Iterator[Span]:
    """Subtrees, and the clauses that a constituency tree has but no subtree covers."""
    for token in doc:
        phrase = subtree(token)
        if token.dep_ not in (*_NO_PHRASE, *_INSIDE_A_NAME):
            linked = phrase.start > 0 and doc[phrase.start - 1].dep_ == "cc"
            yield phrase
            if linked:
                yield doc[phrase.start - 1 : phrase.end]
        if is_clause(token):
            [subject, *_] = children(token, *SUBJECTS)
            later = [c for c in children(token, "cc", "conj", "advcl") if c.i > token.i]
            yield doc[subject.left_edge.i : later[0].left_edge.i if later else phrase.end]


def constituency_phrases(doc: Doc) -> Iterator[Span]:
    """The labelled constituents that benepar's spaCy component attaches to sentences."""
    for sentence in doc.sents:
        yield from (span for span in sentence._.constituents if span._.labels)


@dataclass(frozen=True)
class SpacyParser:
    nlp: Language
    phrases: Callable[[Doc], Iterator[Span]] = dependency_phrases

    def __call__(self, texts: Sequence[str]) -> list[Parse]:
        for text in texts:
            if len(text.split()) > MAX_PARSED_WORDS:
                raise UnsupportedTextError(text, f"over {MAX_PARSED_WORDS} words")
        try:
            return [self._parse(doc) for doc in self.nlp.pipe(texts)]
        except (ValueError, AssertionError) as error:  # benepar refuses some texts in both ways.
            if len(texts) == 1:
                raise UnsupportedTextError(texts[0], "the parser cannot take it") from error
            return [parse for text in texts for parse in self([text])]

    def _parse(self, doc: Doc) -> Parse:
        words = tuple(
            Word(t.text, t.idx, t.idx + len(t), t.lemma_, t.pos_, t.tag_, t.dep_, bool(t.ent_type_))
            for t in doc
        )
        spans = {_trimmed(span) for span in self.phrases(doc)} - {_trimmed(doc[:])}
        phrases = (span for span in spans if span and _is_detachable(doc.text, *span))
        return Parse(doc.text, words, tuple(sorted(phrases, key=lambda s: (s[0] - s[1], s[0]))))


def _trimmed(span: Span) -> tuple[int, int] | None:
    """Characters of a span, without the commas and stops at its edges."""
    kept = [token for token in span if token.text.strip(",.;:!?–—- ")]
    return (kept[0].idx, kept[-1].idx + len(kept[-1])) if kept else None


def _is_detachable(text: str, start: int, end: int) -> bool:
    """Whole words with their brackets and quotes: never half of "well-known" or of "can't"."""
    phrase, before, after = text[start:end], text[start - 1 : start], text[end : end + 1]
    balanced = phrase.count("(") == phrase.count(")") and phrase.count('"') % 2 == 0
    return balanced and not any(
        edge.isalnum() or edge in ("-", "/", "'", "’") for edge in (before, after)
    )
