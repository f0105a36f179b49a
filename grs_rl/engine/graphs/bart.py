"""BART as graphs: the encoder, one step of the decoder, and heads for common words and for all."""

from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np

from grs_rl.engine.graphs.graph import Graph
from grs_rl.engine.graphs.rounding import samples, watch
from grs_rl.engine.graphs.tables import save_words
from grs_rl.generation.seq2seq import Seq2Seq
from grs_rl.models.checkpoints import Checkpoint
from grs_rl.models.loading import Model, load_merged, load_tokenizer

COMMON_TOKENS = 8192
"""BART's vocabulary starts with its commonest tokens."""


def convert(checkpoint: Checkpoint, folder: Path) -> dict[str, Any]:
    """Its facts, or none where an adapter has untied the one table of words that we keep."""
    model = load_merged(checkpoint, "Seq2SeqLM").requires_grad_(False)
    seq2seq = Seq2Seq(model, load_tokenizer(checkpoint))
    tables = (stack.embed_tokens.weight for stack in (model.get_encoder(), model.get_decoder()))
    if not (seq2seq.tokenizer.is_fast and all(map(model.lm_head.weight.equal, tables))):
        return {}
    save_words(folder, seq2seq.tokenizer, model.lm_head.weight)
    np.save(folder / "biases.npy", model.final_logits_bias[0].numpy())
    watch(model, samples(seq2seq.tokenizer, seq2seq.max_tokens))  # Its decoder reads a copy.
    for build in (encoder, step, common, head):
        build(model).save(folder / f"{build.__name__}.onnx")
    return {"prompt": seq2seq.prompt, "eos": seq2seq.eos, "max_tokens": seq2seq.max_tokens}


def encoder(model: Model) -> Graph:
    """Its outputs are the keys and values that each layer of the decoder attends to."""
    g, config = Graph(), model.config
    places, real = g.input("places", np.int64), g.input("real", np.int64)
    mask, x = g.input("mask", np.int32), _embedded(g, model.get_encoder())
    for layer in model.get_encoder().layers:
        own = layer.self_attn
        parts = (g("Gather", p, places) for p in g.linears(x, own.q_proj, own.k_proj, own.v_proj))
        mixed = g("MultiHeadAttention", *parts, "", mask, num_heads=own.num_heads)
        x = g.added(x, g.packed(mixed, real), own.out_proj, layer.self_attn_layer_norm)
        x = g.feed_forward(x, layer.fc1, layer.fc2, layer.final_layer_norm)
    readers = (layer.encoder_attn for layer in model.get_decoder().layers)
    memories = g.linears(x, *(part for each in readers for part in (each.k_proj, each.v_proj)))
    for at, memory in enumerate(memories):
        g.by_head(memory, places, config.decoder_attention_heads, to=(g.output(f"memory{at}"),))
    return g


def step(model: Model) -> Graph:
    """One token for each row, or several for a single row.

    Bound to one buffer, `past` becomes `present` without a copy.
    """
    g, heads = Graph(), model.config.decoder_attention_heads
    mask, times, length = (g.input(name, np.int32) for name in ("mask", "times", "length"))
    states = g.output("states")
    by_row = g("Concat", g("Shape", mask, end=1), [-1, model.config.d_model], axis=0)
    x = _embedded(g, model.get_decoder())
    for number, layer in enumerate(model.get_decoder().layers):
        own, other, pair = layer.self_attn, layer.encoder_attn, (2 * number, 2 * number + 1)
        mixed = g(
            "GroupQueryAttention",
            *(g("Reshape", p, by_row) for p in g.linears(x, own.q_proj, own.k_proj, own.v_proj)),
            *(*(g.input(f"past{at}") for at in pair), times, length),
            to=("", *(g.output(f"present{at}") for at in pair)),
            num_heads=heads,
            kv_num_heads=heads,
        )
        x = g.added(x, g("Flatten", mixed, axis=2), own.out_proj, layer.self_attn_layer_norm)
        query = g("Reshape", *g.linears(x, other.q_proj), by_row)
        memory = (g.input(f"memory{at}") for at in pair)
        mixed = g("MultiHeadAttention", query, *memory, "", mask, num_heads=heads)
        x = g.added(x, g("Flatten", mixed, axis=2), other.out_proj, layer.encoder_attn_layer_norm)
        x = g.feed_forward(x, layer.fc1, layer.fc2, layer.final_layer_norm)
    g("Identity", x, to=(states,))
    return g


def common(model: Model) -> Graph:
    g = Graph()
    g("Identity", _logits(g, g.input("states"), model, COMMON_TOKENS), to=(g.output("logits"),))
    return g


def head(model: Model) -> Graph:
    """The `count` likeliest next tokens."""
    g = Graph()
    logits = g("Div", _logits(g, g.input("states"), model, None), g.input("temperature"))
    outputs = (g.output("log_probs"), g.output("tokens", np.int64))
    g("TopK", g("LogSoftmax", logits), g.input("count", np.int64), to=outputs)
    return g


def _embedded(g: Graph, stack: Any) -> str:
    """Words are looked up outside the graph, so that their table need not be read whole."""
    table = stack.embed_positions.weight[stack.embed_positions.offset :]
    positions = g("Gather", table, g.input("positions", np.int64))
    words = g("Mul", g.input("words"), np.float32(stack.embed_tokens.embed_scale))
    return g.normed(g("Add", words, positions), stack.layernorm_embedding)


def _logits(g: Graph, states: str, model: Model, tokens: int | None) -> str:
    weight, bias = model.lm_head.weight[:tokens], model.final_logits_bias[0, :tokens]
    [logits] = g.linears(states, SimpleNamespace(weight=weight, bias=bias, seen=model.lm_head.seen))
    return logits
