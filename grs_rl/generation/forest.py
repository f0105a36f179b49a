"""Teacher forcing for rewrites that start alike, as a source's samples mostly do.

The rewrites of one source make a tree of tokens. The decoder computes each node once, and a node
attends only to its own branch, so the states and their gradients are those of the separate rows.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor

from grs_rl.generation.beams import rank_among_equals
from grs_rl.models.attention import attend, attention_dtype
from grs_rl.models.recomputing import as_layer


class Forest:
    def __init__(self, owners: Sequence[int], rows: Sequence[Sequence[int]]) -> None:
        """`owners` has the number of each row's source."""
        nodes: dict[tuple[int, int, int, int], int] = {}
        self.paths: list[list[int]] = [[] for _ in rows]
        """Each row's nodes."""
        for owner, row, path in zip(owners, rows, self.paths, strict=True):
            for depth, token in enumerate(row):
                node = (owner, depth, token, path[-1] if path else -1)
                path.append(nodes.setdefault(node, len(nodes)))
        self.owners, self.depths, self.tokens, _ = np.array(list(nodes)).T
        self.seats = rank_among_equals(self.owners)
        """Each node's number in its own tree."""

    def visible(self, trees: int) -> Tensor:
        """[trees, seats, seats]: is the second on the first's branch? An empty seat sees itself."""
        visible = np.tile(np.eye(self.seats.max() + 1, dtype=bool), (trees, 1, 1))
        for path in self.paths:
            later, earlier = self.seats[path][np.array(np.tril_indices(len(path)))]
            visible[self.owners[path[0]], later, earlier] = True
        return torch.from_numpy(visible)


def bart_states(decoder: Any, forest: Forest, memory: Tensor, mask: Tensor) -> Tensor:
    """[nodes, width], with dropout off. `memory` and its `mask` have a row for each source."""
    heads, dtype = decoder.config.decoder_attention_heads, attention_dtype(memory)
    books = np.stack([forest.owners, forest.seats, forest.depths, forest.tokens])
    owners, seats, depths, tokens = torch.tensor(books, device=memory.device)
    branch = forest.visible(len(memory))[:, None].to(memory.device, dtype).log()
    padding = mask[:, None, None].to(dtype).log()

    def by_head(states: Tensor) -> Tensor:
        split: Tensor = states.to(dtype).unflatten(-1, (heads, -1))
        return split.transpose(1, 2)

    def seated(nodes: Tensor) -> Tensor:
        grid = nodes.new_zeros(len(memory), branch.shape[-1], nodes.shape[-1])
        return by_head(grid.index_put((owners, seats), nodes))

    def attended(layer: Any, x: Tensor, keys: Tensor, values: Tensor, bias: Tensor) -> Tensor:
        mixed = attend(seated(layer.q_proj(x)), keys, values, bias, layer.scaling)
        output: Tensor = layer.out_proj(mixed[owners, :, seats].flatten(1).to(x.dtype))
        return output

    def through(layer: Any, x: Tensor) -> Tensor:
        own, other = layer.self_attn, layer.encoder_attn
        keys, values = seated(own.k_proj(x)), seated(own.v_proj(x))
        x = layer.self_attn_layer_norm(x + attended(own, x, keys, values, branch))
        keys, values = by_head(other.k_proj(memory)), by_head(other.v_proj(memory))
        x = layer.encoder_attn_layer_norm(x + attended(other, x, keys, values, padding))
        states: Tensor = layer.final_layer_norm(x + layer.fc2(layer.activation_fn(layer.fc1(x))))
        return states

    positions = decoder.embed_positions
    # The gradient of plain indexing would be summed in any order, and spoil an exact resume.
    placed = torch.nn.functional.embedding(depths + positions.offset, positions.weight)
    x: Tensor = decoder.layernorm_embedding(decoder.embed_tokens(tokens) + placed)
    for layer in decoder.layers:
        x = as_layer(layer, through)(layer, x)
    return x
