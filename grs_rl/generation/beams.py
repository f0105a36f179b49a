"""Beam search over any decoder, with or without constraints. Its books are arrays on the host."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from search.constraints import Ban, Verdict

Indices = NDArray[np.int64]
Choices = tuple[NDArray[np.float32], Indices]
"""Log-probabilities and their tokens, likeliest first, each [rows, count]."""
Constraint = Callable[[int, Sequence[int]], Verdict]
"""(row of the batch, tokens so far) -> whether this start of a rewrite may go on."""

_SPARE_CHOICES = 8


class Decoder(Protocol):
    """It starts with one row for each source, and has read the forced prompt."""

    def likeliest(self, count: int) -> Choices:
        """Fewer than `count` only where the vocabulary is smaller."""

    def advance(self, rows: Indices, tokens: Indices) -> None:
        """Go on with only `rows`, which may repeat, each followed by its token."""


@dataclass(frozen=True)
class Hypothesis:
    tokens: tuple[int, ...]
    log_prob: float


def most_rows(beams: int, constrained: bool) -> int:
    """How many rows of a decoder one source can take."""
    return 2 * beams if constrained else beams


def avoiding(bans: Sequence[Ban], text: Callable[[Sequence[int]], str], eos: int) -> Constraint:
    return lambda row, tokens: bans[row].verdict(text(tokens), finished=tokens[-1] == eos)


def search_beams(
    decoder: Decoder, limits: Indices, beams: int, eos: int, constraint: Constraint | None
) -> list[list[Hypothesis]]:
    """Each row's finished rewrites, best mean log-probability first. One beam is greedy search.

    A rewrite that ends gives up its beam. One that reaches its source's limit is dropped.
    """
    finished: list[list[Hypothesis]] = [[] for _ in limits]
    free, rows, totals = np.full_like(limits, beams), np.arange(len(limits)), np.zeros(len(limits))
    tokens = np.empty((len(rows), 0), np.int64)  # [alive, written]
    while len(rows):
        log_probs, choices = decoder.likeliest(beams + _SPARE_CHOICES * bool(constraint))
        width = choices.shape[1]
        totals = (totals[:, None] + log_probs).ravel()
        order = np.lexsort((-totals, rows.repeat(width)))
        parents, ids = order // width, choices.ravel()[order]
        rows, totals, tokens = rows[parents], totals[order], np.column_stack([tokens[parents], ids])
        if constraint:
            kept = np.array(list(_admitted(constraint, rows, tokens, free)))
        else:
            kept = rank_among_equals(rows) < free[rows]
        for at in np.flatnonzero(kept & (ids == eos)):
            finished[rows[at]].append(Hypothesis(tuple(tokens[at].tolist()), totals[at].item()))
            free[rows[at]] -= 1
        going = kept & (ids != eos) & (tokens.shape[1] < limits[rows])
        rows, totals, tokens = rows[going], totals[going], tokens[going]
        if len(rows):
            decoder.advance(parents[going], ids[going])
    return [sorted(row, key=lambda h: -h.log_prob / len(h.tokens)) for row in finished]


def rank_among_equals(values: Indices) -> Indices:
    """How many before each have its value: [7, 3, 7, 7] -> [0, 0, 1, 2]."""
    order = values.argsort(kind="stable")
    ranks = np.arange(len(values)) - np.searchsorted(values[order], values[order])
    return ranks[order.argsort()]


def _admitted(
    constraint: Constraint, rows: Indices, tokens: Indices, free: Indices
) -> Iterator[bool]:
    """Of choices that come best first for each row, those that get a beam.

    An undecided one rides along without taking a beam, or all beams would start the banned word.
    """
    room = {Verdict.ALLOWED: free.tolist(), Verdict.UNDECIDED: free.tolist()}
    for row, own in zip(rows.tolist(), tokens, strict=True):
        left = room.get(constraint(row, own.tolist())) if room[Verdict.ALLOWED][row] > 0 else None
        if left:
            left[row] -= 1
        yield bool(left and left[row] >= 0)
