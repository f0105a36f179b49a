"""Lexical substitution: replace each phrase's rarest word with a commoner one."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from rewards.morphology import all_forms
from rewards.rarity import Rarity
from rewards.text import plain_words
from search.loop import Candidate, Draft
from search.parsing import Parse, Parser, Word
from search.surface import replace

Suggest = Callable[[Sequence[tuple[str, Word]]], Sequence[Sequence[str]]]
"""(sentence, word) pairs -> substitutes for each word, in the form that its place needs."""


@dataclass(frozen=True)
class Substitute:
    parse: Parser
    suggest: Suggest
    rarity: Rarity
    similarity: Callable[[str, str], float]
    min_idf: float = 9.0
    min_similarity: float = 0.45
    same_tags: bool = False
    """Parse each candidate, and demand the old part of speech and dependency label."""
    max_words: int | None = None
    """Over this many complex words, the rarest are used."""

    def __call__(self, drafts: Sequence[Draft]) -> list[list[Candidate]]:
        parses = self.parse([draft.text for draft in drafts])
        places = [
            (row, word)
            for row, (draft, parse) in enumerate(zip(drafts, parses, strict=True))
            for word in self._complex_words(parse, draft.source)
        ]
        suggestions = self.suggest([(drafts[row].text, word) for row, word in places])
        found: list[list[Candidate]] = [[] for _ in drafts]
        edits = [
            (row, word, new, replace(drafts[row].text, word.start, word.end, new))
            for (row, word), options in zip(places, suggestions, strict=True)
            for new in self._fitting(word, options, drafts[row].source)
        ]
        after = self.parse([text for *_, text in edits]) if self.same_tags else []
        for index, (row, word, new, text) in enumerate(edits):
            if not self.same_tags or _plays_role(after[index], new, word):
                found[row].append(Candidate(text, (word.text, new)))
        return found

    def _complex_words(self, parse: Parse, source: str) -> list[Word]:
        original = set(plain_words(source))
        rare = [
            word
            for word in parse.words
            if word.text.isalpha()
            and word.text.lower() in original
            and not (word.in_entity or word.pos == "PROPN")
            and self.rarity.idf(word.text) >= self.min_idf
        ]
        rare.sort(key=lambda word: -self.rarity.idf(word.text))
        rarest = {
            next((word for word in rare if start <= word.start < end), None)
            for start, end in ((0, len(parse.text)), *parse.phrases)
        }
        return [word for word in rare if word in rarest][: self.max_words]

    def _fitting(self, word: Word, options: Sequence[str], source: str) -> Iterator[str]:
        old, taken = word.text.lower(), set(plain_words(source)) | all_forms(word.text)
        for new in dict.fromkeys(option.lower() for option in options):
            commoner = self.rarity.idf(new) < self.rarity.idf(old)
            if commoner and new not in taken and self.similarity(old, new) >= self.min_similarity:
                yield new


def _plays_role(parse: Parse, new: str, old: Word) -> bool:
    roles = ((word.pos, word.dependency) for word in parse.words if word.text.lower() == new)
    return (old.pos, old.dependency) in roles
