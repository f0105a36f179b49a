"""Faster frozen layers on an x86 CPU.

torch rearranges a weight matrix for the processor at every call, which costs as much as the
multiplication when a batch has few rows, as in decoding. A frozen one can be rearranged once.
"""

import torch
from torch import Tensor

_TYPICAL_ROWS = 64


class _PackedLinear(torch.nn.Linear):
    _packed: Tensor | None = None

    def forward(self, input: Tensor) -> Tensor:
        if (input.requires_grad and torch.is_grad_enabled()) or not input.numel():
            return super().forward(input)
        if self._packed is None:
            self._packed = torch.ops.mkldnn._reorder_linear_weight(self.weight.data, _TYPICAL_ROWS)
        rows = input.to(self.weight.dtype)
        output: Tensor = torch.ops.mkldnn._linear_pointwise(
            rows, self._packed, self.bias, "none", [], ""
        )
        return output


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
