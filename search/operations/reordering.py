"""Reordering: move a phrase to after another, or to the front."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, permutations

from rewards.text import words
from search.loop import Candidate, Draft
from search.parsing import Parse, Parser
from search.surface import move


@dataclass(frozen=True)
class Reorder:
    parse: Parser
    min_words: int = 1
    """The least that a moved phrase has."""
    to_front: bool = False
    max_candidates: int | None = None
    """Moves grow with the square of the phrases. Those of the longest phrases come first."""

    def __call__(self, drafts: Sequence[Draft]) -> list[list[Candidate]]:
        parses = self.parse([draft.text for draft in drafts])
        return [list(islice(self._moves(parse), self.max_candidates)) for parse in parses]

    def _moves(self, parse: Parse) -> Iterator[Candidate]:
        text, seen = parse.text, {parse.text}
        pairs = list(permutations(parse.phrases, 2))
        pairs += [(phrase, (0, 0)) for phrase in parse.phrases if self.to_front and phrase[0]]
        for (start, end), (first, last) in sorted(pairs, key=_shorter_length, reverse=True):
            apart = last <= start or end <= first
            if apart and len(words(text[start:end])) >= self.min_words:
                moved = move(text, start, end, last, _opens_with_name(parse))
                if moved not in seen:
                    seen.add(moved)
                    yield Candidate(moved, (text[start:end],))


def _shorter_length(pair: tuple[tuple[int, int], tuple[int, int]]) -> int:
    return min(end - start for start, end in pair if end)


def _opens_with_name(parse: Parse) -> bool:
    return parse.words[0].pos == "PROPN" or parse.words[0].text == "I"
