"""What every system takes and gives."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from search import Step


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
    """Why the source, or a sentence of it, was passed through without being tried."""
    rejected: tuple[str, ...] = ()
    """The safety rules that the model's first choice broke, so that it was replaced."""
    reward_calls: int = 0
    alternatives: tuple[Alternative, ...] = ()
    """Where they were asked for: safe rewrites, best first."""


class Simplifier(Protocol):
    def __call__(self, sentences: Sequence[str], /) -> list[Result]:
        """One result for each sentence, in order."""


def identity(sentences: Sequence[str]) -> list[Result]:
    return [Result(sentence, sentence) for sentence in sentences]
