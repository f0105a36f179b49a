"""Faster frozen layers on an x86 CPU.

torch rearranges a weight matrix for the processor at every call, which costs as much as the
multiplication when a batch has few rows, as in decoding. A frozen one can be rearranged once.
"""

from functools import cached_property
from typing import Any

import torch
from torch import Tensor

_TYPICAL_ROWS = 64


def _pack(weight: Tensor) -> Tensor:
    packed: Tensor = torch.ops.mkldnn._reorder_linear_weight(weight.contiguous(), _TYPICAL_ROWS)
    return packed


def _multiply(rows: Tensor, packed: Tensor, bias: Tensor | None) -> Tensor:
    product: Tensor = torch.ops.mkldnn._linear_pointwise(rows, packed, bias, "none", [], "")
    return product


class _PackedLinear(torch.nn.Linear):
    @cached_property
    def packed(self) -> Tensor:
        return _pack(self.weight.data)

    def forward(self, input: Tensor) -> Tensor:
        rows = input.to(self.weight.dtype)
        if not rows.numel():
            return super().forward(rows)
        if rows.requires_grad and torch.is_grad_enabled():
            output: Tensor = _ThroughFrozen.apply(rows, self)  # type: ignore[no-untyped-call]
            return output
        return _multiply(rows, self.packed, self.bias)


class _ThroughFrozen(torch.autograd.Function):
    """Gradients pass through a frozen layer on their way to the adapters below it."""

    @staticmethod
    def forward(context: Any, rows: Tensor, layer: _PackedLinear) -> Tensor:
        context.layer = layer
        return _multiply(rows, layer.packed, layer.bias)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None]:
        return gradient @ context.layer.weight, None


def pack_frozen_layers(model: torch.nn.Module) -> None:
    """Call this last: the layers' weights must not change afterwards."""
    features = torch.cpu.get_capabilities()
    if not (torch.backends.mkldnn.is_available() and features.get("avx2")):
        return
    dtypes = (torch.float32, torch.bfloat16) if features.get("avx512_bf16") else (torch.float32,)
    for layer in model.modules():
        if type(layer) is torch.nn.Linear:
            weight = layer.weight
            if weight.is_cpu and weight.dtype in dtypes and not weight.requires_grad:
                layer.__class__ = _PackedLinear


def keep_only_packed(model: torch.nn.Module) -> None:
    """Free the layers' other copy, for a model that is never trained through, saved or moved."""
    for layer in model.modules():
        if isinstance(layer, _PackedLinear):
            layer.packed = _pack(layer.weight.data)
            layer.weight.data = layer.weight.new_empty(0)
