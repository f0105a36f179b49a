"""DeBERTa's relative attention, for short texts.

transformers scores every token against all 512 relative positions, and copies those for each row of
a batch. A sentence meets few of them, so this gives the same result for a fraction of the work.
"""

from typing import Any

import torch
from torch import Tensor
from transformers.models.deberta_v2.modeling_deberta_v2 import DisentangledSelfAttention


class _NearbyAttention(DisentangledSelfAttention):
    def forward(
        self,
        hidden_states: Tensor,
        attention_mask: Tensor,
        output_attentions: bool = False,
        query_states: Any = None,
        relative_pos: Any = None,
        rel_embeddings: Any = None,
    ) -> tuple[Tensor, Tensor]:
        rows, length, _ = hidden_states.shape
        reach = min(length, self.pos_ebd_size)
        positions = rel_embeddings[self.pos_ebd_size - reach : self.pos_ebd_size + reach][None]
        queries, keys, values, position_queries, position_keys = (
            self._by_head(project(states))
            for project, states in (
                (self.query_proj, hidden_states),
                (self.key_proj, hidden_states),
                (self.value_proj, hidden_states),
                (self.query_proj, positions),
                (self.key_proj, positions),
            )
        )

        def against(tokens: Tensor, table: Tensor, distances: Tensor) -> Tensor:
            """Each token's score for its distance to each other: [heads, rows, tokens, tokens]."""
            every = (tokens.flatten(1, 2) @ table[:, 0].mT).unflatten(1, (rows, length))
            index = (distances + reach).clamp(0, 2 * reach - 1)
            return torch.gather(every, -1, index.expand(*every.shape[:3], length))

        with torch.autocast(hidden_states.device.type, enabled=False):
            scores = queries @ keys.mT
            scores = scores + against(queries, position_keys, relative_pos)
            scores = scores + against(keys, position_queries, -relative_pos).mT
            padding = attention_mask[None, :, 0, :1].to(scores.dtype).log()
            weights = padding.add(scores, alpha=(3 * self.attention_head_size) ** -0.5).softmax(-1)
            mixed = (weights @ values).permute(1, 2, 0, 3)
        mixed = mixed.to(hidden_states.dtype, memory_format=torch.contiguous_format)
        return mixed.flatten(2), weights.transpose(0, 1)

    def _by_head(self, states: Tensor) -> Tensor:
        """[rows, tokens, width] -> [heads, rows, tokens, head width], in fp32."""
        split = states.reshape(*states.shape[:2], self.num_attention_heads, -1).permute(2, 0, 1, 3)
        return split.to(torch.float32, memory_format=torch.contiguous_format).contiguous()


def attend_nearby(model: torch.nn.Module) -> None:
    """Only layers that are laid out as DeBERTa-v3's are changed."""
    for layer in model.modules():
        if type(layer) is DisentangledSelfAttention and _is_v3(layer):
            layer.__class__ = _NearbyAttention


def _is_v3(layer: Any) -> bool:
    shares_keys = layer.relative_attention and layer.share_att_key
    return bool(shares_keys) and sorted(layer.pos_att_type) == ["c2p", "p2c"]
