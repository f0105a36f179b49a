"""Advance an encoder-decoder's unfinished rewrites by a token, keeping what attention has seen."""

from typing import Any

import numpy as np
import torch
from torch import Tensor

from grs_rl.generation.beams import Indices, rank_among_equals
from grs_rl.generation.generator import Encoded
from grs_rl.models.attention import attend, attention_dtype

_WORTH_KEEPING = 0.5


def on(device: torch.device, indices: Indices) -> Tensor:
    return torch.tensor(indices, device=device)


class StockStepper:
    """Any architecture, through transformers' own cache."""

    def __init__(self, decoder: Any, source: Encoded) -> None:
        self._decoder, self._source = decoder, source
        self._cache: Any = None

    def advance(self, rows: Indices, tokens: Indices) -> Tensor:
        if not np.array_equal(rows, np.arange(len(self._source.mask))):
            self._cache.reorder_cache(on(self._source.mask.device, rows))
            self._source = self._source[rows.tolist()]
        output = self._decoder(
            input_ids=on(self._source.mask.device, tokens)[:, None],
            encoder_hidden_states=self._source.states,
            encoder_attention_mask=self._source.mask,
            cache=self._cache,
            use_cache=True,
        )
        self._cache = output.cache
        states: Tensor = output.last_hidden_state[:, -1]
        return states


class BartStepper:
    """BART's own layers, around a cache that is neither grown nor reordered.

    Each source owns `width` places, and a row keeps its place for as long as it lives. So a
    source's keys and values exist once for all its samples or beams, and only a fork is copied.
    """

    def __init__(self, decoder: Any, source: Encoded, width: int, longest: int) -> None:
        self._decoder, self._width = decoder, width
        self._heads: int = decoder.config.decoder_attention_heads
        self._dtype = attention_dtype(source.states)
        self._mask = source.mask[:, None, None].to(self._dtype).log()
        self._memories = [
            [self._by_head(project(source.states)).contiguous() for project in (a.k_proj, a.v_proj)]
            for a in (layer.encoder_attn for layer in self._decoder.layers)
        ]
        places, size = len(source.mask) * width, source.states.shape[-1]
        shape = (len(self._memories), 2, longest, places, size)
        self._history = source.states.new_empty(shape, dtype=self._dtype)
        self._places, self._time = np.arange(0, places, width), 0

    def advance(self, rows: Indices, tokens: Indices) -> Tensor:
        self._settle(rows)
        self._forget_finished()
        decoder, device = self._decoder, self._history.device
        places = on(device, self._places)
        positions = decoder.embed_positions
        embedded = decoder.embed_tokens(on(device, tokens))
        x: Tensor = decoder.layernorm_embedding(
            embedded + positions.weight[self._time + positions.offset]
        )
        for layer, history, memory in zip(
            decoder.layers, self._history, self._memories, strict=True
        ):
            own, other = layer.self_attn, layer.encoder_attn
            for seen, project in zip(history, (own.k_proj, own.v_proj), strict=True):
                seen[self._time] = self._spread(project(x), places)
            past = [self._by_head(seen[: self._time + 1].transpose(0, 1)) for seen in history]
            x = layer.self_attn_layer_norm(x + self._attend(own, x, places, past, None))
            x = layer.encoder_attn_layer_norm(
                x + self._attend(other, x, places, memory, self._mask)
            )
            x = layer.final_layer_norm(x + layer.fc2(layer.activation_fn(layer.fc1(x))))
        self._time += 1
        return x

    def _settle(self, rows: Indices) -> None:
        """A row's first continuation inherits its place. Others copy it to a free one."""
        self._places = self._places[rows]
        forks = rank_among_equals(self._places) > 0
        if not forks.any():
            return
        parents, past = self._places[forks], self._history[:, :, : self._time]
        free = np.setdiff1d(np.arange(past.shape[3]), self._places)
        firsts = parents - parents % self._width
        self._places[forks] = free[np.searchsorted(free, firsts) + rank_among_equals(firsts)]
        copied = past[:, :, :, on(past.device, parents)]
        past[:, :, :, on(past.device, self._places[forks])] = copied

    def _forget_finished(self) -> None:
        """Attention reads every place. Closing the gaps is a copy, so wait until it pays."""
        sources = np.unique(self._places // self._width)
        if len(sources) > _WORTH_KEEPING * len(self._mask):
            return
        kept = (sources[:, None] * self._width + np.arange(self._width)).ravel()
        old, live = self._history, on(self._history.device, sources)
        self._history = old.new_empty(*old.shape[:3], len(kept), old.shape[-1])
        self._history[:, :, : self._time] = old[:, :, : self._time, on(old.device, kept)]
        self._memories = [[part[live] for part in memory] for memory in self._memories]
        self._mask, self._places = self._mask[live], np.searchsorted(kept, self._places)

    def _attend(
        self, attention: Any, x: Tensor, places: Tensor, seen: list[Tensor], mask: Tensor | None
    ) -> Tensor:
        keys, values = seen
        queries = self._spread(attention.q_proj(x), places).unflatten(0, (len(keys), -1))
        mixed = attend(self._by_head(queries), keys, values, mask, attention.scaling)
        joined = mixed.transpose(1, 2).reshape(-1, x.shape[-1])
        output: Tensor = attention.out_proj(joined[places].to(x.dtype))
        return output

    def _spread(self, rows: Tensor, places: Tensor) -> Tensor:
        """[rows, width] -> [places, width], with zeros in the free places."""
        grid = rows.new_zeros(self._history.shape[-2:], dtype=self._dtype)
        return grid.index_copy_(0, places, rows.to(self._dtype))

    def _by_head(self, states: Tensor) -> Tensor:
        """[batch, tokens, width] -> [batch, heads, tokens, head width]"""
        split: Tensor = states.to(self._dtype).unflatten(-1, (self._heads, -1))
        return split.transpose(1, 2)
