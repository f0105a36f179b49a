"""Attention in fp32 for half-precision models on a CPU, where torch's own is slower than that."""

from typing import Any

import torch
from torch import Tensor
from transformers import AttentionInterface, AttentionMaskInterface, PreTrainedModel
from transformers.masking_utils import eager_mask

_NAME = "plain_fp32"
_MODEL_TYPES = ("bart", "bert", "gpt2", "roberta")


def attend(
    query: Tensor, keys: Tensor, values: Tensor, mask: Tensor | None, scale: float
) -> Tensor:
    """Each is [batch, heads, tokens, head width]. The mask is added to the scores.

    The fused kernel is made for long texts: on a CPU, two plain products take half its time.
    """
    with torch.autocast(query.device.type, enabled=False):
        if not query.is_cpu:
            fused = torch.nn.functional.scaled_dot_product_attention
            return fused(query, keys, values, mask, scale=scale)
        scores = query @ keys.mT * scale
        return (scores if mask is None else scores + mask).softmax(-1) @ values


def attention_dtype(states: Tensor) -> torch.dtype:
    """A CPU attends fastest in fp32. Under CUDA's autocast, a layer norm's states are fp32."""
    kind = states.device.type
    if kind == "cpu":
        return torch.float32
    return torch.get_autocast_dtype(kind) if torch.is_autocast_enabled(kind) else states.dtype


def _attend_for_transformers(
    module: torch.nn.Module,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    mask: Tensor | None,
    scaling: float,
    **_: Any,
) -> tuple[Tensor, None]:
    q, k, v = (
        x.to(torch.float32, memory_format=torch.contiguous_format) for x in (query, key, value)
    )
    output = attend(q, k, v, mask, scaling).transpose(1, 2)
    return output.to(query.dtype, memory_format=torch.contiguous_format), None


AttentionInterface.register(_NAME, _attend_for_transformers)
AttentionMaskInterface.register(_NAME, eager_mask)


def attend_in_fp32(model: torch.nn.Module) -> None:
    known = (part for part in model.modules() if isinstance(part, PreTrainedModel))
    outermost = next(known, None)
    if outermost is not None and outermost.config.model_type in _MODEL_TYPES:
        outermost.set_attn_implementation(_NAME)
