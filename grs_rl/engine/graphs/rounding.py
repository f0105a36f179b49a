"""Round layers to int8, given what they meet on a few sample sentences.

A few channels of a transformer's states are far larger than the rest, and would use up a byte's
range. So part of their size moves into the weights, as in SmoothQuant (Xiao et al., 2023).
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor

from grs_rl.data import SAMPLE
from grs_rl.storage.files import read_lines

TINY = 1e-9
_LARGEST_WEIGHT = 64
"""AVX2 adds two products in 16 bits, and a weight over this could overflow them."""


@dataclass(frozen=True)
class Seen:
    """Of each channel of a layer's inputs."""

    mean: Tensor
    largest: Tensor


@dataclass(frozen=True)
class Rounded:
    whole: Tensor
    """[in, out], in int8."""
    scales: Tensor
    bias: Tensor


def samples(tokenizer: Any, limit: int, pairs: bool = False) -> list[Any]:
    """A model's inputs for each sample sentence. A pair is a sentence and its copy."""
    options = {"truncation": True, "max_length": limit, "return_tensors": "pt"}
    return [tokenizer(text, text if pairs else None, **options) for text in read_lines(SAMPLE)]


def watch(model: torch.nn.Module, batches: Iterable[Mapping[str, Tensor]]) -> None:
    """Give each linear layer a `seen`, from the first input that it gets in each batch."""
    layers = [layer for layer in model.modules() if isinstance(layer, torch.nn.Linear)]
    first: dict[Any, Tensor] = {}
    sums: dict[Any, list[Seen]] = {}

    def note(layer: Any, inputs: tuple[Tensor, ...]) -> None:
        first.setdefault(layer, inputs[0].flatten(0, -2))

    hooks = [layer.register_forward_pre_hook(note) for layer in layers]
    for batch in batches:
        model(**batch)
        for layer, rows in first.items():
            sums.setdefault(layer, []).append(Seen(rows.mean(0), rows.abs().amax(0)))
        first.clear()
    for hook in hooks:
        hook.remove()
    for layer, each in sums.items():
        means, largest = torch.stack([s.mean for s in each]), torch.stack([s.largest for s in each])
        layer.seen = Seen(means.mean(0), largest.amax(0))


def evening(layers: Sequence[Any]) -> Tensor:
    """What to multiply the layers' shared input by, so that it is as even as their weights."""
    weights = torch.stack([layer.weight.abs().amax(0) for layer in layers]).amax(0)
    inputs: Tensor = layers[0].seen.largest
    return (weights.clamp(min=TINY) / inputs.clamp(min=inputs.mean() / 100 + TINY)).sqrt()


def rounded(layer: Any, factors: Tensor | float = 1.0) -> Rounded:
    """For inputs times `factors`. The bias takes back what rounding adds to the mean output."""
    weight = layer.weight / factors
    scales = weight.abs().amax(1).clamp(min=TINY) / _LARGEST_WEIGHT
    whole = (weight.T / scales).round()
    lost = (layer.seen.mean * factors) @ (weight.T - whole * scales)
    return Rounded(whole.to(torch.int8), scales, layer.bias + lost)
