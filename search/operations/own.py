"""A plain function of sentences as an operation."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from search.loop import Candidate, Draft


@dataclass(frozen=True)
class Own:
    rewrites: Callable[[Sequence[str]], list[list[str]]]
    """Sentences -> each one's candidates."""

    def __call__(self, drafts: Sequence[Draft]) -> list[list[Candidate]]:
        found = self.rewrites([draft.text for draft in drafts])
        return [list(map(Candidate, texts)) for texts in found]
