"""A DeBERTa-v3 judge as one graph, from words to each token's log-odds of a fault."""

from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor
from transformers.models.deberta_v2.modeling_deberta_v2 import make_log_bucket_position

from grs_rl.engine.graphs.graph import Graph
from grs_rl.engine.graphs.rounding import samples, watch
from grs_rl.engine.graphs.tables import save_words
from grs_rl.models.checkpoints import Checkpoint
from grs_rl.models.judge import HEAD
from grs_rl.models.loading import Model, load_merged, load_tokenizer, max_positions


def convert(checkpoint: Checkpoint, folder: Path) -> dict[str, Any]:
    model = load_merged(checkpoint, "TokenClassification", **HEAD).requires_grad_(False)
    tokenizer = load_tokenizer(checkpoint)
    save_words(folder, tokenizer, model.get_input_embeddings().weight)
    limit = max_positions(model, tokenizer)
    watch(model, samples(tokenizer, limit, pairs=True))
    judge(model).save(folder / "judge.onnx")
    return {"max_tokens": limit}


def judge(model: Model) -> Graph:
    g, encoder, heads = Graph(), model.deberta.encoder, model.config.num_attention_heads
    places, real, padding = g.input("places", np.int64), g.input("real", np.int64), g.padding()
    nearby, forward, backward = _distances(g, model.config, encoder, places)
    positions = encoder.get_rel_embedding()
    x = g.normed(g.input("words"), model.deberta.embeddings.LayerNorm)
    for layer in encoder.layer:
        own, after = layer.attention.self, layer.attention.output
        projected = g.linears(x, own.query_proj, own.key_proj, own.value_proj)
        queries, keys, values = (g.by_head(part, places, heads) for part in projected)
        position_queries, position_keys = (
            _transposed(g, g("Gather", _by_head(project(positions), heads), nearby, axis=1), 3)
            for project in (own.query_proj, own.key_proj)
        )
        to_position = g("GatherElements", g("MatMul", queries, position_keys), forward, axis=3)
        from_position = g("GatherElements", g("MatMul", keys, position_queries), backward, axis=3)
        to_content = g("MatMul", queries, _transposed(g, keys, 4))
        scores = g("Sum", to_content, to_position, _transposed(g, from_position, 4), padding)
        weights = g("Softmax", g("Mul", scores, np.float32((3 * own.attention_head_size) ** -0.5)))
        mixed = g("Transpose", g("MatMul", weights, values), perm=[0, 2, 1, 3])
        x = g.added(x, g.packed(mixed, real), after.dense, after.LayerNorm)
        x = g.feed_forward(x, layer.intermediate.dense, layer.output.dense, layer.output.LayerNorm)
    head = model.classifier
    g("Add", g("MatMul", x, head.weight[0]), head.bias, to=(g.output("logits"),))
    return g


def _distances(g: Graph, config: Any, encoder: Any, places: str) -> tuple[str, str, str]:
    """The rows of the position table that a batch can meet, and which each pair of tokens has.

    The last two are [rows, heads, longest, longest], counted from the query and from the key.
    """
    most, span = encoder.max_relative_positions, encoder.position_buckets
    reach, heads = config.max_position_embeddings, config.num_attention_heads
    every = torch.arange(-reach, reach)
    table = (make_log_bucket_position(every, span, most).long() + span).clamp(0, 2 * span - 1)
    rows, longest = (g("Shape", places, start=at, end=at + 1) for at in (0, 1))
    nearby = g("Slice", table, g("Sub", [reach], longest), g("Add", [reach], longest))
    steps = g("Range", np.int64(0), g("Squeeze", longest), np.int64(1))
    apart = g("Sub", g("Unsqueeze", steps, [1]), steps)
    shape = g("Concat", rows, [heads], longest, longest, axis=0)
    forward, backward = (g("Expand", g(way, longest, apart), shape) for way in ("Add", "Sub"))
    return nearby, forward, backward


def _by_head(table: Tensor, heads: int) -> Tensor:
    """[positions, width] -> [heads, positions, head width]"""
    return table.reshape(len(table), heads, -1).transpose(0, 1)


def _transposed(g: Graph, x: str, rank: int) -> str:
    return g("Transpose", x, perm=[*range(rank - 2), rank - 1, rank - 2])
