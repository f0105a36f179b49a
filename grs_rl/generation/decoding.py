"""Sampling and beam search. A finished row leaves the batch at once.

The host keeps its books in arrays, so that its work for a token hardly grows with the batch.
"""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from grs_rl.generation.limits import length_limit
from grs_rl.generation.seq2seq import Encoded, Indices, Seq2Seq
from grs_rl.generation.steps import begin, on, rank_among_equals
from search.constraints import Verdict

Constraint = Callable[[int, Sequence[int]], Verdict]
"""(row of the batch, tokens so far) -> whether this start of a rewrite may go on."""

_SPARE_CHOICES = 8
_GENERATOR = threading.Lock()


@contextmanager
def same_draws(device: torch.device) -> Iterator[None]:
    """Sample from a fixed seed. torch has one generator for all threads, so they take turns."""
    own = [] if device.type == "cpu" else [device]
    with _GENERATOR, torch.random.fork_rng(own, device_type=device.type):
        torch.manual_seed(0)
        yield


@dataclass(frozen=True)
class Sample:
    tokens: list[int]
    """Without the forced prompt, and with the closing EOS if the model wrote one."""
    log_probs: Tensor
    """[tokens]"""
    entropy: Tensor
    """[tokens]"""
    states: Tensor
    """The decoder's state before each token, [tokens, width]."""


@dataclass(frozen=True)
class Hypothesis:
    tokens: tuple[int, ...]
    log_prob: float


def length_limits(model: Seq2Seq, source: Encoded) -> Indices:
    room = model.max_tokens - len(model.prompt)
    return np.array([length_limit(length, room) for length in source.mask.sum(-1).tolist()])


@torch.no_grad()
def sample(model: Seq2Seq, source: Encoded, count: int = 1) -> list[Sample]:
    """`count` draws in a row for each source, from the whole of the model's distribution."""
    limits = length_limits(model, source).repeat(count)
    stepper, states = begin(model, source, count, limits.max())
    written = np.full((len(limits), limits.max()), -1)
    chosen, entropy = torch.empty(2, *written.shape, device=states.device)
    seen = states.new_empty(*chosen.shape, states.shape[-1])
    alive = np.arange(len(limits))
    parents, tokens = alive // count, np.full_like(alive, model.prompt[-1])
    states = states[on(states.device, parents)]
    for time in range(limits.max()):
        log_probs = model.distribution(states, source.nudges_after(alive // count, tokens))
        probs = log_probs.exp()
        drawn, rows = _draw(probs), on(states.device, alive)
        chosen[rows, time], seen[rows, time] = log_probs.gather(-1, drawn)[:, 0], states
        entropy[rows, time] = -torch.linalg.vecdot(probs, log_probs).float()
        tokens = written[alive, time] = drawn[:, 0].cpu().numpy()
        going = (tokens != model.eos) & (time + 1 < limits[alive])
        if not going.any():
            break
        alive, tokens = alive[going], tokens[going]
        states, parents = stepper.advance(parents[going], tokens), np.arange(len(alive))
    return [
        Sample(ids, *(table[row, : len(ids)] for table in (chosen, entropy, seen)))
        for row, ids in enumerate(padded[padded >= 0].tolist() for padded in written)
    ]


@torch.no_grad()
def beam_search(
    model: Seq2Seq,
    source: Encoded,
    beams: int,
    constraint: Constraint | None = None,
) -> list[list[Hypothesis]]:
    """Each row's finished rewrites, best mean log-probability first. One beam is greedy search.

    A rewrite that ends gives up its beam. One that reaches the length limit is dropped.
    """
    limits = length_limits(model, source)
    finished: list[list[Hypothesis]] = [[] for _ in limits]
    stepper, states = begin(model, source, 2 * beams if constraint else beams, limits.max())
    free, rows, totals = np.full_like(limits, beams), np.arange(len(limits)), np.zeros(len(limits))
    tokens = np.full((len(rows), 1), model.prompt[-1])  # [alive, 1 + written]
    width = beams + _SPARE_CHOICES * bool(constraint)
    while len(rows):
        best = model.distribution(states, source.nudges_after(rows, tokens[:, -1])).topk(width)
        totals = (totals[:, None] + best.values.cpu().numpy()).ravel()
        order = np.lexsort((-totals, rows.repeat(width)))
        parents, ids = order // width, best.indices.cpu().numpy().ravel()[order]
        rows, totals, tokens = rows[parents], totals[order], np.column_stack([tokens[parents], ids])
        if constraint:
            kept = np.array(list(_admitted(constraint, rows, tokens[:, 1:], free)))
        else:
            kept = rank_among_equals(rows) < free[rows]
        for at in np.flatnonzero(kept & (ids == model.eos)):
            finished[rows[at]].append(Hypothesis(tuple(tokens[at, 1:].tolist()), totals[at].item()))
            free[rows[at]] -= 1
        going = kept & (ids != model.eos) & (tokens.shape[1] <= limits[rows])
        rows, totals, tokens = rows[going], totals[going], tokens[going]
        if len(rows):
            states = stepper.advance(parents[going], ids[going])
    return [sorted(row, key=lambda h: -h.log_prob / len(h.tokens)) for row in finished]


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


def _draw(probs: Tensor) -> Tensor:
    """By the inverse CDF: `torch.multinomial` makes a random number for every word instead."""
    cumulative = probs.cumsum(-1)
    targets = torch.rand(len(probs), 1, device=probs.device) * cumulative[:, -1:]
    return torch.searchsorted(cumulative, targets, right=True).clamp(max=probs.shape[-1] - 1)
