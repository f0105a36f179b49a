"""Paraphrasing that avoids the complex words (the thesis's section 4.2.2)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Literal

from search.constraints import Ban
from search.detectors import Detector
from search.loop import Candidate, Draft


@dataclass(frozen=True)
class Paraphrase:
    paraphrase: Callable[[Sequence[str], Sequence[Ban]], Sequence[Sequence[str]]]
    """(texts, a ban for each) -> each text's paraphrases, best first."""
    detect: Detector
    name: str = "paraphrase"
    candidates: int = 1
    same_stem: bool = False
    remember: Literal["nothing", "source", "path"] = "nothing"
    """What else a paraphrase of a paraphrase avoids: the source's complex words, or all so far."""

    def __call__(self, drafts: Sequence[Draft]) -> list[list[Candidate]]:
        texts = [draft.text for draft in drafts]
        bans = [
            Ban(
                [*(draft.text[start:end] for start, end in spans), *self._remembered(draft)],
                draft.text,
                self.same_stem,
            )
            for draft, spans in zip(drafts, self.detect(texts), strict=True)
        ]
        return [
            [Candidate(text, ban.words) for text in found[: self.candidates]]
            for ban, found in zip(bans, self.paraphrase(texts, bans), strict=True)
        ]

    def _remembered(self, draft: Draft) -> Sequence[str]:
        streak = list(takewhile(lambda step: step.operation == self.name, reversed(draft.path)))
        if self.remember == "nothing" or not streak:
            return ()
        if self.remember == "path":
            return streak[0].words
        [spans] = self.detect([draft.source])
        return [draft.source[start:end] for start, end in spans]
