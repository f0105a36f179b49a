"""The rules that need only a parser, applied to many texts at once."""

from collections.abc import Sequence

from grs_rl.datasets.editing.reorderings import subject_first
from grs_rl.datasets.editing.splits import split
from grs_rl.datasets.editing.trims import drop_asides, drop_fillers, drop_modifiers
from grs_rl.models.parsers import load_spacy
from rewards.text import sentences


class Editor:
    def __init__(self) -> None:
        self.parse = load_spacy().pipe

    def trim(self, texts: Sequence[str]) -> list[str]:
        return [drop_modifiers(doc) for doc in self.parse(map(drop_asides, texts))]

    def split(self, texts: Sequence[str], depth: int = 2) -> list[str]:
        if depth == 0:
            return list(texts)
        found = [split(doc) for doc in self.parse(texts)]
        halves = iter(self.split([half for both in found for half in both or ()], depth - 1))
        return [
            f"{next(halves)} {next(halves)}" if both else text
            for text, both in zip(texts, found, strict=True)
        ]

    def straighten(self, texts: Sequence[str]) -> list[str]:
        """Each sentence split if it can be, without fillers, and with its subject first."""
        halved = [sentences(text) for text in self._each_sentence_split(texts)]
        parts = [part for group in halved for part in group]
        for rule in (drop_fillers, subject_first):
            parts = [rule(doc) for doc in self.parse(parts)]
        return _rejoined(halved, parts)

    def _each_sentence_split(self, texts: Sequence[str]) -> list[str]:
        groups = [sentences(text) for text in texts]
        return _rejoined(groups, self.split([part for group in groups for part in group], depth=1))


def _rejoined(groups: Sequence[Sequence[str]], parts: Sequence[str]) -> list[str]:
    remaining = iter(parts)
    return [" ".join(next(remaining) for _ in group) for group in groups]
