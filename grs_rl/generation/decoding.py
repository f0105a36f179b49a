"""Sampling and beam search. A finished row leaves the batch at once."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from grs_rl.generation.seq2seq import Encoded, Seq2Seq
from search.constraints import Verdict

Judge = Callable[[int, Sequence[int]], Verdict]
"""(row of the batch, tokens so far) -> whether this start of a rewrite may go on."""

_SPARE_CHOICES = 8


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
    """Room for splits and explanations, but not for a model that never stops."""
    room = model.max_tokens - len(model.prompt)
    return [min(room, length * 3 // 2 + 8) for length in source.mask.sum(-1).tolist()]


class _Decoder:
    """A batch of unfinished rewrites with their attention cache."""

    def __init__(self, model: Seq2Seq, source: Encoded) -> None:
        self._model, self._source = model, source
        self._inputs = torch.tensor([model.prompt] * len(source.mask), device=model.device)
        self._cache = None

    def states(self) -> Tensor:
        """[rows, width]"""
        output = self._model.decode(self._source, self._inputs, cache=self._cache, use_cache=True)
        self._cache = output.cache
        states: Tensor = output.last_hidden_state[:, -1]
        return states

    def extend(self, rows: list[int], tokens: list[int]) -> None:
        """Go on with only `rows`, which may repeat, each followed by its token."""
        if rows != list(range(len(self._inputs))) and self._cache is not None:
            index = torch.tensor(rows, dtype=torch.long, device=self._model.device)
            self._cache.reorder_cache(index)
            self._source = self._source[index]
        self._inputs = torch.tensor(tokens, device=self._model.device)[:, None]


@torch.no_grad()
def sample(model: Seq2Seq, source: Encoded) -> list[Sample]:
    """One draw for each row, from the whole of the model's distribution."""
    limits = length_limits(model, source)
    steps: list[list[tuple[int, Tensor, Tensor, Tensor]]] = [[] for _ in limits]
    decoder, alive = _Decoder(model, source), list(range(len(limits)))
    while alive:
        states = decoder.states()
        log_probs = model.distribution(states)
        probs = log_probs.exp()
        drawn = _draw(probs)
        chosen, entropy = log_probs.gather(-1, drawn)[:, 0], -torch.linalg.vecdot(probs, log_probs)
        tokens = drawn[:, 0].tolist()
        for at, row in enumerate(alive):
            steps[row].append((tokens[at], chosen[at], entropy[at], states[at]))
        going = [
            at
            for at, row in enumerate(alive)
            if tokens[at] != model.eos and len(steps[row]) < limits[row]
        ]
        alive = [alive[at] for at in going]
        decoder.extend(going, [tokens[at] for at in going])
    columns = (zip(*row, strict=True) for row in steps)
    return [Sample(list(ids), *map(torch.stack, tensors)) for ids, *tensors in columns]


@torch.no_grad()
def beam_search(
    model: Seq2Seq, source: Encoded, beams: int, judge: Judge | None = None
) -> list[list[Hypothesis]]:
    """Each row's finished rewrites, best mean log-probability first. One beam is greedy search.

    A rewrite that ends gives up its beam. One that reaches the length limit is dropped.
    An undecided one rides along without taking a beam, or all beams would start the banned word.
    """
    limits = length_limits(model, source)
    finished: list[list[Hypothesis]] = [[] for _ in limits]
    decoder = _Decoder(model, source)
    alive = [Hypothesis(row, (), 0.0) for row in range(len(limits))]
    while alive:
        best = model.distribution(decoder.states()).topk(beams + _SPARE_CHOICES * bool(judge))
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
                verdict = judge(row, longer.tokens) if judge else Verdict.ALLOWED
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
        decoder.extend([at for at, _ in going], [hypothesis.tokens[-1] for hypothesis in alive])
    return [sorted(row, key=lambda h: -h.log_prob / len(h.tokens)) for row in finished]


def _draw(probs: Tensor) -> Tensor:
    """By the inverse CDF: `torch.multinomial` makes a random number for every word instead."""
    cumulative = probs.cumsum(-1)
    targets = torch.rand(len(probs), 1, device=probs.device) * cumulative[:, -1:]
    return torch.searchsorted(cumulative, targets, right=True).clamp(max=probs.shape[-1] - 1)
