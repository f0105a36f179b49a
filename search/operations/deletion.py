"""Deletion, by removing a phrase or by keeping only one (the thesis's section 4.2.1)."""

from collections.abc import Sequence
from dataclasses import dataclass

from rewards.text import words
from search.loop import Candidate, Draft
from search.parsing import Parse, Parser
from search.surface import cut, like


@dataclass(frozen=True)
class _Deletion:
    parse: Parser
    min_words: int = 3
    """The least that must be left."""
    max_candidates: int | None = None
    """Over this many, the longest phrases are used."""

    def __call__(self, drafts: Sequence[Draft]) -> list[list[Candidate]]:
        found = []
        for parse in self.parse([draft.text for draft in drafts]):
            candidates = (self._edit(parse, *phrase) for phrase in parse.phrases)
            long_enough = [c for c in candidates if len(words(c.text)) >= self.min_words]
            found.append(long_enough[: self.max_candidates])
        return found

    def _edit(self, parse: Parse, start: int, end: int) -> Candidate:
        raise NotImplementedError


class Remove(_Deletion):
    def _edit(self, parse: Parse, start: int, end: int) -> Candidate:
        return Candidate(cut(parse.text, start, end), (parse.text[start:end],))


class Extract(_Deletion):
    def _edit(self, parse: Parse, start: int, end: int) -> Candidate:
        rest = (side.strip(" ,.;:") for side in (parse.text[:start], parse.text[end:]))
        return Candidate(like(parse.text, parse.text[start:end]), tuple(filter(words, rest)))
