"""A document's reading grade and flags."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from grs_rl.evaluation.flags import Flag, flags
from grs_rl.evaluation.grade import WORD, count
from rewards.text import sentences


@dataclass(frozen=True)
class Report:
    grade: float
    words: int
    sentences: int
    """By the splitter, which knows better than the grade's formula where one ends."""
    flags: tuple[tuple[int, Flag], ...]
    """Each after the number of its paragraph, from 1."""

    def as_json(self) -> dict[str, Any]:
        listed = [{"paragraph": number, **asdict(flag)} for number, flag in self.flags]
        return vars(self) | {"grade": round(self.grade, 1), "flags": listed}


def check(texts: Sequence[str], headings: Sequence[bool]) -> Report:
    """Headings would pass for short sentences, so they count only where there is nothing else."""
    blocks = [block for block in zip(texts, headings, strict=True) if block[0].strip()]
    body = [text for text, is_heading in blocks if not is_heading] or texts
    counts = count(*body)
    return Report(
        counts.grade,
        counts.words,
        sum(bool(WORD.search(sentence)) for text in body for sentence in sentences(text)),
        tuple((at, flag) for at, (text, _) in enumerate(blocks, start=1) for flag in flags(text)),
    )
