"""Models with random weights, for checks and benchmarks that must run offline.

Each one's tokenizer is learned from `texts`. Such a generator never ends a rewrite by itself.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
import transformers

SIZES = {"tiny": (32, 2, 2, 600), "base": (768, 6, 12, 50_265), "large": (1024, 12, 16, 50_265)}
"""BART's width, layers on each side, heads and vocabulary."""
_LLAMAS = {"tiny": (32, 2, 2, 600), "base": (576, 30, 9, 49_152), "large": (2048, 24, 32, 49_152)}
"""About as SmolLM2-135M and SmolLM2-1.7B."""
_JUDGES = {"tiny": (32, 2, 2, 600), "base": (768, 12, 12, 128_100), "large": (768, 12, 12, 128_100)}


def save_random_bart(folder: Path, size: str, texts: Sequence[str]) -> None:
    width, layers, heads, vocabulary = SIZES[size]
    sides = {"layers": layers, "attention_heads": heads, "ffn_dim": 4 * width}
    options: dict[str, Any] = {
        f"{side}_{key}": value for side in ("encoder", "decoder") for key, value in sides.items()
    }
    config = transformers.BartConfig(vocab_size=vocabulary, d_model=width, **options)
    _save(transformers.BartForConditionalGeneration, config, folder, texts)


def save_random_llama(folder: Path, size: str, texts: Sequence[str]) -> None:
    config = transformers.LlamaConfig(**_shape(*_LLAMAS[size]), tie_word_embeddings=True)
    _save(transformers.LlamaForCausalLM, config, folder, texts)


def save_random_judge(folder: Path, size: str, texts: Sequence[str]) -> None:
    options: dict[str, Any] = {
        **_shape(*_JUDGES[size]),
        **{"relative_attention": True, "share_att_key": True, "position_biased_input": False},
        **{"position_buckets": 256, "pos_att_type": ["p2c", "c2p"], "norm_rel_ebd": "layer_norm"},
        **{"num_labels": 1, "pad_token_id": 1},
    }
    config = transformers.DebertaV2Config(**options)
    _save(transformers.DebertaV2ForTokenClassification, config, folder, texts)


def _shape(width: int, layers: int, heads: int, vocabulary: int) -> dict[str, Any]:
    sizes = {"hidden_size": width, "intermediate_size": 4 * width, "vocab_size": vocabulary}
    return sizes | {"num_hidden_layers": layers, "num_attention_heads": heads}


def _save(architecture: Any, config: Any, folder: Path, texts: Sequence[str]) -> None:
    blank: Any = transformers.BartTokenizer()
    tokenizer = blank.train_new_from_iterator(texts, config.vocab_size, show_progress=False)
    torch.manual_seed(0)
    architecture(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
