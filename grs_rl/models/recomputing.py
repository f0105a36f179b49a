"""Gradient checkpointing with dropout off. Transformers' own works only in training mode."""

from collections.abc import Callable
from functools import partial
from typing import Any

from torch.utils.checkpoint import checkpoint


def recompute(layer: Any) -> None:
    layer.is_recomputed = True
    layer.forward = as_layer(layer, layer.forward)


def as_layer(layer: Any, forward: Callable[..., Any]) -> Callable[..., Any]:
    """`forward`, which does the work of `layer`, checkpointed if that layer is."""
    is_recomputed = getattr(layer, "is_recomputed", False)
    return partial(checkpoint, forward, use_reentrant=False) if is_recomputed else forward
