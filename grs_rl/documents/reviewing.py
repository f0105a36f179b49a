"""A document as a reviewer needs it: its outline at once, and then each block's edits in turn."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from itertools import accumulate, pairwise
from typing import Any

from grs_rl.documents.blocks import Block
from grs_rl.documents.document import Document, unplaced
from grs_rl.documents.grading import down_to
from grs_rl.documents.masking import Sentence
from grs_rl.documents.plain_text import Kept, Layout, simplified
from grs_rl.evaluation.grade import count
from grs_rl.systems.result import Result, Simplifier
from rewards.edits import Span


def outline(block: Block) -> dict[str, Any]:
    return {
        "source": block.text,
        "heading": block.heading,
        "nest": block.nest,
        "marker": block.marker,
        "styled": [(start, end) for start, end in block.elements if end - start > 1],
        "opaque": block.opaque,
        "counts": asdict(count(block.prose)),
    }


def proposals(
    document: Document,
    numbers: Iterable[int],
    simplifier: Simplifier,
    grade: float | None,
    batch: int,
) -> Iterator[dict[str, Any]]:
    """For each of these blocks, as soon as the `batch` or so sentences with it are done."""
    for layouts in _batches(document, numbers, batch):
        results = simplified(simplifier, list(layouts.values()), split=True)
        for (number, layout), result in zip(layouts.items(), results, strict=True):
            proposed = _proposed(document.blocks[number], result, grade)
            yield {"block": number, "sentences": list(sentences(layout)), **proposed}


def sentences(layout: Layout) -> dict[Span, Sentence | Kept]:
    """By where each stands. A heading or a quotation is one too, as a person may retype it."""
    ends = accumulate((len(piece.original) for piece in layout), initial=0)
    return {
        span: piece
        for span, piece in zip(pairwise(ends), layout, strict=True)
        if piece.original.strip()
    }


def _batches(document: Document, numbers: Iterable[int], size: int) -> Iterator[dict[int, Layout]]:
    layouts: dict[int, Layout] = {}
    held = 0
    for number in numbers:
        layouts[number] = document.layout(number)
        held += sum(isinstance(piece, Sentence) for piece in layouts[number])
        if held >= size:
            yield layouts
            layouts, held = {}, 0
    yield layouts


def _proposed(block: Block, result: Result, grade: float | None) -> dict[str, Any]:
    misfits = unplaced(block, result.edits)
    result = result.taking_back(misfits, "markup")
    [result] = down_to(grade, [result]) if grade else [result]
    return {
        "edits": list(map(asdict, result.edits)),
        "unplaced": list(map(asdict, misfits)),
        "skipped": result.skipped,
    }
