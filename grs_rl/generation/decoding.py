"""Sampling and beam search. A finished row leaves the batch at once."""

import threading
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

import torch
from torch import Tensor

from grs_rl.generation.limits import length_limit
from grs_rl.generation.seq2seq import Encoded, Seq2Seq
from grs_rl.generation.steps import begin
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
    row: int
    tokens: tuple[int, ...]
    log_prob: float


def length_limits(model: Seq2Seq, source: Encoded) -> list[int]:
    room = model.max_tokens - len(model.prompt)
    return [length_limit(length, room) for length in source.mask.sum(-1).tolist()]


@torch.no_grad()
def sample(model: Seq2Seq, source: Encoded, count: int = 1) -> list[Sample]:
    """`count` draws in a row for each source, from the whole of the model's distribution."""
    limits = [limit for limit in length_limits(model, source) for _ in range(count)]
    stepper, states = begin(model, source, count, max(limits))
    written: list[list[int]] = [[] for _ in limits]
    chosen, entropy = torch.empty(2, len(limits), max(limits), device=states.device)
    seen = states.new_empty(*chosen.shape, states.shape[-1])
    alive = list(range(len(limits)))
    parents = [row // count for row in alive]
    states, nudges = states[parents], [source.nudges_after(at, model.prompt[-1]) for at in parents]
    for time in range(max(limits)):
        log_probs = model.distribution(states, nudges)
        probs = log_probs.exp()
        drawn, rows = _draw(probs), torch.tensor(alive, device=states.device)
        chosen[rows, time], seen[rows, time] = log_probs.gather(-1, drawn)[:, 0], states
        entropy[rows, time] = -torch.linalg.vecdot(probs, log_probs).float()
        tokens = drawn[:, 0].tolist()
        for row, token in zip(alive, tokens, strict=True):
            written[row].append(token)
        going = [
            at for at, row in enumerate(alive) if tokens[at] != model.eos and time + 1 < limits[row]
        ]
        if not going:
            break
        states = stepper.advance([parents[at] for at in going], [tokens[at] for at in going])
        nudges = [source.nudges_after(alive[at] // count, tokens[at]) for at in going]
        alive, parents = [alive[at] for at in going], list(range(len(going)))
    return [
        Sample(ids, *(table[row, : len(ids)] for table in (chosen, entropy, seen)))
        for row, ids in enumerate(written)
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
    An undecided one rides along without taking a beam, or all beams would start the banned word.
    """
    limits = length_limits(model, source)
    finished: list[list[Hypothesis]] = [[] for _ in limits]
    stepper, states = begin(model, source, 2 * beams if constraint else beams, max(limits))
    alive = [Hypothesis(row, (), 0.0) for row in range(len(limits))]
    while alive:
        nudges = [source.nudges_after(h.row, (*model.prompt, *h.tokens)[-1]) for h in alive]
        best = model.distribution(states, nudges).topk(beams + _SPARE_CHOICES * bool(constraint))
        options: dict[int, list[tuple[float, int, int]]] = defaultdict(list)
        for at, (values, ids) in enumerate(
            zip(best.values.tolist(), best.indices.tolist(), strict=True)
        ):
            totals = (alive[at].log_prob + value for value in values)
            options[alive[at].row] += [(t, at, i) for t, i in zip(totals, ids, strict=True)]

        going: list[tuple[int, Hypothesis]] = []
        for row, choices in options.items():
            free = riders = beams - len(finished[row])
            for log_prob, at, token in sorted(choices, reverse=True):
                if free == 0:
                    break
                longer = Hypothesis(row, (*alive[at].tokens, token), log_prob)
                verdict = constraint(row, longer.tokens) if constraint else Verdict.ALLOWED
                if verdict is Verdict.ALLOWED:
                    free -= 1
                elif verdict is Verdict.UNDECIDED and riders:
                    riders -= 1
                else:
                    continue
                if token == model.eos:
                    finished[row].append(longer)
                elif len(longer.tokens) < limits[row]:
                    going.append((at, longer))
        alive = [hypothesis for _, hypothesis in going]
        if alive:
            states = stepper.advance([at for at, _ in going], [h.tokens[-1] for h in alive])
    return [sorted(row, key=lambda h: -h.log_prob / len(h.tokens)) for row in finished]


def _draw(probs: Tensor) -> Tensor:
    """By the inverse CDF: `torch.multinomial` makes a random number for every word instead."""
    cumulative = probs.cumsum(-1)
    targets = torch.rand(len(probs), 1, device=probs.device) * cumulative[:, -1:]
    return torch.searchsorted(cumulative, targets, right=True).clamp(max=probs.shape[-1] - 1)
