"""An MPNet sentence encoder as one graph, from words to each token's vector."""

from pathlib import Path
from typing import Any

import numpy as np
import torch

from grs_rl.config.hardware import Hardware
from grs_rl.engine.graphs.graph import Graph
from grs_rl.engine.graphs.rounding import samples, watch
from grs_rl.engine.graphs.tables import save_words
from grs_rl.models.checkpoints import Checkpoint
from grs_rl.models.encoder import SentenceEncoder
from grs_rl.models.loading import Model, max_positions
from grs_rl.models.runtime import Runtime

_PROBE = "Does it read this as it stands?"


def convert(checkpoint: Checkpoint, folder: Path) -> dict[str, Any]:
    """Its facts, or none if a text's vector is anything but the mean of its own tokens'."""
    whole = SentenceEncoder(checkpoint, Runtime.choose(Hardware(device="cpu", precision="fp32")))
    model, tokenizer = whole.model[0].auto_model, whole.model.tokenizer
    mean = model(**tokenizer(_PROBE, return_tensors="pt")).last_hidden_state[0].mean(0)
    [found], expected = whole([_PROBE]), (mean / mean.norm()).numpy()
    if found.shape != expected.shape or found @ expected < 1 - 1e-5:
        return {}
    save_words(folder, tokenizer, model.get_input_embeddings().weight)
    limit = min(whole.model.max_seq_length, max_positions(model, tokenizer))
    watch(model, samples(tokenizer, limit))
    encoder(model).save(folder / "encoder.onnx")
    return {"max_tokens": limit}


def encoder(model: Model) -> Graph:
    g, embeddings = Graph(), model.embeddings
    places, real = g.input("places", np.int64), g.input("real", np.int64)
    bias = g("Add", _by_distance(g, model, places), g.padding())
    table = embeddings.position_embeddings.weight[embeddings.padding_idx + 1 :]
    positions = g("Gather", table, g.input("positions", np.int64))
    x = g.normed(g("Add", g.input("words"), positions), embeddings.LayerNorm)
    for layer in model.encoder.layer:
        own = layer.attention.attn
        _, mixed = g.attended(g.linears(x, own.q, own.k, own.v), places, own, bias)
        x = g.added(x, g.packed(mixed, real), own.o, layer.attention.LayerNorm)
        x = g.feed_forward(x, layer.intermediate.dense, layer.output.dense, layer.output.LayerNorm)
    g("Identity", x, to=(g.output("states"),))
    return g


def _by_distance(g: Graph, model: Model, places: str) -> str:
    """What every layer adds to its scores, [heads, longest, longest]."""
    reach = model.config.max_position_embeddings
    buckets = model.encoder.relative_position_bucket(torch.arange(-reach, reach))
    table = model.encoder.relative_attention_bias(buckets).T
    steps = g("Range", np.int64(0), g("Squeeze", g("Shape", places, start=1)), np.int64(1))
    ahead = g("Sub", steps, g("Unsqueeze", steps, [1]))
    return g("Gather", table, g("Add", ahead, [reach]), axis=1)
