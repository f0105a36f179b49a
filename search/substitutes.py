"""Where substitutes come from: a thesaurus with word vectors, or a masked language model."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from rewards.morphology import can_be, fit_form
from search.parsing import Word

Spans = Sequence[tuple[int, int]]


@dataclass(frozen=True)
class Thesaurus:
    synonyms: Callable[[str, str], Sequence[str]]
    """(lemma, part of speech) -> lemmas"""
    neighbours: Callable[[str], Sequence[str]]

    def __call__(self, places: Sequence[tuple[str, Word]]) -> list[list[str]]:
        return [_in_form(self._options(word), word) for _, word in places]

    def _options(self, word: Word) -> list[str]:
        near = (other for other in self.neighbours(word.text.lower()) if can_be(other, word.pos))
        return [*self.synonyms(word.lemma.lower(), word.pos), *near]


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
