"""A BART with random weights, for checks and benchmarks that must run offline."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
import transformers

SIZES = {"tiny": (32, 2, 2, 600), "base": (768, 6, 12, 50_265), "large": (1024, 12, 16, 50_265)}
"""Width, layers on each side, heads and vocabulary."""


def save_random_bart(folder: Path, size: str, texts: Sequence[str]) -> None:
    """Its tokenizer is learned from `texts`. Such a model never ends a rewrite by itself."""
    width, layers, heads, vocabulary = SIZES[size]
    blank: Any = transformers.BartTokenizer()
    tokenizer = blank.train_new_from_iterator(texts, vocabulary, show_progress=False)
    sides = {"layers": layers, "attention_heads": heads, "ffn_dim": 4 * width}
    options: dict[str, Any] = {
        f"{side}_{key}": value for side in ("encoder", "decoder") for key, value in sides.items()
    }
    config = transformers.BartConfig(vocab_size=vocabulary, d_model=width, **options)
    torch.manual_seed(0)
    transformers.BartForConditionalGeneration(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
