"""A document's reading grade and flags."""

from dataclasses import asdict, dataclass, replace
from typing import Any

from grs_rl.data.pasted import legible
from grs_rl.documents.blocks import Block
from grs_rl.documents.document import Document
from grs_rl.evaluation.flags import Flag, flags, unquoted_sentences
from grs_rl.evaluation.grade import WORD, count, worth_grading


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


def check(document: Document) -> Report:
    """Headings would pass for short sentences, so they count only where there is nothing else."""
    blocks = list(map(_cleaned, document.blocks))
    body = [block.prose for block in [b for b in blocks if not b.heading] or blocks]
    return Report(
        count(*worth_grading(body)).grade,
        count(*body).words,
        sum(bool(WORD.search(each)) for text in body for each in unquoted_sentences(text)),
        tuple(
            (number, replace(flag, text=block.text[flag.start : flag.end]))
            for number, block in enumerate(blocks, start=1)
            for flag in flags(block.prose)
        ),
    )


def _cleaned(block: Block) -> Block:
    return replace(block, pieces=tuple(replace(p, text=legible(p.text)) for p in block.pieces))
