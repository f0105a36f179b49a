"""What every system takes and gives."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol

from rewards.alignment import align
from rewards.edits import Edit, Revision
from search import Step, Why


@dataclass(frozen=True)
class Alternative:
    text: str
    reward: float


@dataclass(frozen=True)
class Result:
    source: str
    text: str
    path: tuple[Step, ...] = ()
    """A search's edits, in order."""
    skipped: str | None = None
    """Why the source, or part of it, was passed through untried. Reasons are joined by "; "."""
    rejected: tuple[str, ...] = ()
    """Why the net did not leave the model's first choice whole: guards' names, or "risky_edit"."""
    reward_calls: int = 0
    alternatives: tuple[Alternative, ...] = ()
    """Where they were asked for: safe rewrites, best first."""
    edits: tuple[Edit, ...] = ()
    """Together they turn `source` into `text`. Where none are given, they are worked out."""
    taken_back: tuple[Edit, ...] = ()
    """The model's edits that the net undid."""
    why: tuple[Why, ...] = field(default=(), compare=False, repr=False)
    """For each sentence that was searched: the candidates that lost, and why it stopped."""

    def __post_init__(self) -> None:
        if Revision(self.source, self.edits).text != self.text:
            object.__setattr__(self, "edits", align(self.source, self.text).edits)

    def keeping(self, edits: Iterable[Edit]) -> "Result":
        """With these edits in place of its own. A path that leads elsewhere is left out."""
        kept = Revision(self.source).keeping(edits)
        path = self.path if kept.text == self.text else ()
        return replace(self, text=kept.text, edits=kept.edits, path=path)

    def taking_back(self, edits: Iterable[Edit], reason: str) -> "Result":
        if not (dropped := set(edits)):
            return self
        return replace(
            self.keeping(edit for edit in self.edits if edit not in dropped),
            rejected=(*self.rejected, reason),
            taken_back=Revision(self.source).keeping([*self.taken_back, *dropped]).edits,
        )


def is_required(edit: Edit) -> bool:
    """What the user's own glossary demands has a risk of exactly 0, which no judge gives."""
    return edit.risk == 0


class Simplifier(Protocol):
    def __call__(self, sentences: Sequence[str], /) -> list[Result]:
        """One result for each sentence, in order."""


def identity(sentences: Sequence[str]) -> list[Result]:
    return [Result(sentence, sentence) for sentence in sentences]
