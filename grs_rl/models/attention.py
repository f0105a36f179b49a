"""Attention in fp32 for half-precision models on a CPU, where torch's own is slower than that."""

from typing import Any

import torch
from torch import Tensor
from transformers import AttentionInterface, AttentionMaskInterface
from transformers.integrations.sdpa_attention import sdpa_attention_forward
from transformers.masking_utils import sdpa_mask

from grs_rl.models.loading import Model
from grs_rl.models.runtime import Runtime

_NAME = "sdpa_fp32"


def _attend(
    module: torch.nn.Module, query: Tensor, key: Tensor, value: Tensor, *args: Any, **options: Any
) -> tuple[Tensor, None]:
    with torch.autocast("cpu", enabled=False):
        output, _ = sdpa_attention_forward(
            module, query.float(), key.float(), value.float(), *args, **options
        )
    return output.to(query.dtype), None


AttentionInterface.register(_NAME, _attend)
AttentionMaskInterface.register(_NAME, sdpa_mask)


def tune_for_training(model: Model, runtime: Runtime) -> None:
    """The backward pass gains most: about a fifth of a whole training step."""
    half_on_cpu = runtime.device.type == "cpu" and runtime.dtype != torch.float32
    if half_on_cpu and model.config.model_type in ("bart", "bert", "roberta"):
        model.set_attn_implementation(_NAME)
