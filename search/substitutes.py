"""Where substitutes come from: a thesaurus with word vectors, or a masked language model."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from search.morphology import fit_form
from search.parsing import Word

Spans = Sequence[tuple[int, int]]


@dataclass(frozen=True)
class Thesaurus:
    synonyms: Callable[[str, str], Sequence[str]]
    """(lemma, part of speech) -> lemmas"""
    neighbours: Callable[[str], Sequence[str]]

    def __call__(self, places: Sequence[tuple[str, Word]]) -> list[list[str]]:
        return [
            _in_form(
                [*self.synonyms(word.lemma.lower(), word.pos), *self.neighbours(word.text.lower())],
                word,
            )
            for _, word in places
        ]


@dataclass(frozen=True)
class MaskFiller:
    fill: Callable[[Sequence[tuple[str, Spans]]], Sequence[Sequence[Mapping[str, float]]]]
    """(sentence, spans to mask) -> the likeliest words for each span"""

    def __call__(self, places: Sequence[tuple[str, Word]]) -> list[list[str]]:
        filled = self.fill([(text, ((word.start, word.end),)) for text, word in places])
        return [
            _in_form(list(best), word) for (_, word), [best] in zip(places, filled, strict=True)
        ]


def _in_form(options: Sequence[str], word: Word) -> list[str]:
    return [fit_form(option, word.pos, word.tag) for option in options]
