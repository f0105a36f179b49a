"""Sampling and beam search in torch. A finished row leaves the batch at once.

The host keeps its books in arrays, so that its work for a token hardly grows with the batch.
"""

import hashlib
import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from grs_rl.generation.beams import (
    Choices,
    Constraint,
    Hypothesis,
    Indices,
    most_rows,
    search_beams,
)
from grs_rl.generation.generator import Encoded, Generator
from grs_rl.generation.steps import on


class OwnDraws:
    """`count` draws for each text, from random numbers that depend on that text alone.

    A batch also moves the last digits of the probabilities, which would shift an inverse CDF onto
    another of the many rare words. The Gumbel-max trick does not mind, and it needs few random
    numbers if it picks a block of words first, and then a word in the block.
    """

    def __init__(self, texts: Sequence[str], count: int) -> None:
        seeds = (int.from_bytes(hashlib.sha256(text.encode()).digest()) for text in texts)
        self._generators, self._count = [np.random.default_rng(seed) for seed in seeds], count

    def __call__(self, probs: Tensor, rows: Tensor, draws: Tensor) -> Tensor:
        """The next token of each of `draws`, from its one of the `rows` of `probs`."""
        side = math.isqrt(probs.shape[-1]) + 1
        fresh = [each.standard_exponential((self._count, 2, side)) for each in self._generators]
        noise = torch.tensor(np.concatenate(fresh, dtype=np.float32), device=probs.device)[draws]
        blocks = torch.nn.functional.pad(probs, (0, side**2 - probs.shape[-1])).view(-1, side, side)
        block = (blocks.sum(-1)[rows] / noise[:, 0]).argmax(-1)
        return block * side + (blocks[rows, block] / noise[:, 1]).argmax(-1)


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


@torch.no_grad()
def sample(
    model: Generator, source: Encoded, count: int = 1, own: OwnDraws | None = None
) -> list[Sample]:
    """`count` draws in a row for each source, from the whole of the model's distribution.

    Draws share a row of the decoder for as long as they agree. They come from torch's generator,
    unless the sources have their `own`.
    """
    limits = model.limits(source).repeat(count)
    stepper, states = model.begin(source, count, limits.max())
    written = np.full((len(limits), limits.max()), -1)
    chosen, entropy = torch.empty(2, *written.shape, device=states.device)
    seen = states.new_empty(*chosen.shape, states.shape[-1])
    alive = np.arange(len(limits))
    shared = alive // count
    for time in range(limits.max()):
        log_probs = model.distribution(states)
        probs = log_probs.exp()
        draws, rows = on(states.device, np.stack([alive, shared]))
        drawn = own(probs, rows, draws) if own else _draw(probs, rows, draws % count, count)
        chosen[draws, time], seen[draws, time] = log_probs[rows, drawn], states[rows]
        entropy[draws, time] = -torch.linalg.vecdot(probs, log_probs).float()[rows]
        tokens = written[alive, time] = drawn.cpu().numpy()
        going = (tokens != model.eos) & (time + 1 < limits[alive])
        if not going.any():
            break
        alive, steps = alive[going], shared[going] * probs.shape[-1] + tokens[going]
        distinct, shared = np.unique(steps, return_inverse=True)
        states = stepper.advance(*np.divmod(distinct, probs.shape[-1]))
    return [
        Sample(ids, *(table[row, : len(ids)] for table in (chosen, entropy, seen)))
        for row, ids in enumerate(padded[padded >= 0].tolist() for padded in written)
    ]


@torch.no_grad()
def beam_search(
    model: Generator,
    source: Encoded,
    beams: int,
    constraint: Constraint | None = None,
) -> list[list[Hypothesis]]:
    limits = model.limits(source)
    decoder = _Decoder(model, source, most_rows(beams, bool(constraint)), limits.max())
    return search_beams(decoder, limits, beams, model.eos, constraint)


class _Decoder:
    def __init__(self, model: Generator, source: Encoded, width: int, longest: int) -> None:
        self._model = model
        self._stepper, self._states = model.begin(source, width, longest)

    def likeliest(self, count: int) -> Choices:
        log_probs = self._model.distribution(self._states)
        best = log_probs.topk(min(count, log_probs.shape[-1]))
        return best.values.cpu().numpy(), best.indices.cpu().numpy()

    def advance(self, rows: Indices, tokens: Indices) -> None:
        self._states = self._stepper.advance(rows, tokens)


def _draw(probs: Tensor, rows: Tensor, turns: Tensor, count: int) -> Tensor:
    """A token for each of `rows`. Those that repeat have different `turns`, below `count`.

    By the inverse CDF: `torch.multinomial` makes a random number for every word instead.
    """
    cumulative, shares = probs.cumsum(-1), probs.new_zeros(len(probs), count)
    shares[rows, turns] = torch.rand(len(rows), device=probs.device)
    found = torch.searchsorted(cumulative, shares * cumulative[:, -1:], right=True)
    return found[rows, turns].clamp(max=probs.shape[-1] - 1)
