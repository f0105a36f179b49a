"""A RoBERTa classifier as one graph, from words to probabilities and what [CLS] attends to."""

from pathlib import Path
from typing import Any

import numpy as np

from grs_rl.engine.graphs.graph import Graph
from grs_rl.engine.graphs.rounding import samples, watch
from grs_rl.engine.graphs.tables import save_words
from grs_rl.models.checkpoints import Checkpoint
from grs_rl.models.loading import Model, load_merged, load_tokenizer, max_positions


def convert(checkpoint: Checkpoint, folder: Path) -> dict[str, Any]:
    """Its facts, or none where the tokenizer is not of the plain kind that the engine feeds."""
    model = load_merged(checkpoint, "SequenceClassification").requires_grad_(False)
    tokenizer, config = load_tokenizer(checkpoint), model.config
    if not tokenizer.is_fast or "token_type_ids" in tokenizer.model_input_names:
        return {}
    save_words(folder, tokenizer, model.get_input_embeddings().weight)
    limit = max_positions(model, tokenizer)
    watch(model, samples(tokenizer, limit))
    classifier(model).save(folder / "classifier.onnx")
    return {"labels": config.id2label, "layers": config.num_hidden_layers, "max_tokens": limit}


def classifier(model: Model) -> Graph:
    g, embeddings, layers = Graph(), model.roberta.embeddings, model.roberta.encoder.layer
    places, real, padding = g.input("places", np.int64), g.input("real", np.int64), g.padding()
    table = embeddings.position_embeddings.weight[embeddings.padding_idx + 1 :]
    table = table + embeddings.token_type_embeddings.weight[0]
    positions = g("Gather", table, g.input("positions", np.int64))
    x = g.normed(g("Add", g.input("words"), positions), embeddings.LayerNorm)
    for number, layer in enumerate(layers, start=1):
        own, after = layer.attention.self, layer.attention.output
        projected = g.linears(x, own.query, own.key, own.value)
        weights, mixed = g.attended(projected, places, own, padding)
        first = g("Gather", weights, np.int64(0), axis=2)
        g("ReduceSum", first, [1], keepdims=0, to=(g.output(f"attention{number}"),))
        mixed = g.packed(mixed, real)
        if number == len(layers):  # Only [CLS] is read from here on.
            firsts = g("Gather", places, np.int64(0), axis=1)
            x, mixed = g("Gather", x, firsts), g("Gather", mixed, firsts)
        x = g.added(x, mixed, after.dense, after.LayerNorm)
        x = g.feed_forward(x, layer.intermediate.dense, layer.output.dense, layer.output.LayerNorm)
    dense, out = model.classifier.dense, model.classifier.out_proj
    hidden = g("Tanh", g("Gemm", x, dense.weight, dense.bias, transB=1))
    logits = g("Gemm", hidden, out.weight, out.bias, transB=1)
    g("Softmax", logits, to=(g.output("probabilities"),))
    return g
