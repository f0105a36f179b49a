"""A sentence-transformers model, giving vectors for a text and for each of its words."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch

from grs_rl.models.checkpoints import Checkpoint
from grs_rl.models.loading import check_reads
from grs_rl.models.runtime import Runtime
from rewards.meaning import Encoding, Vectors, unit
from rewards.text import WORD

logger = logging.getLogger(__name__)

_BATCH_SIZE = 16


class SentenceEncoder:
    def __init__(self, checkpoint: Checkpoint, runtime: Runtime) -> None:
        from sentence_transformers import SentenceTransformer

        if not (Path(checkpoint.base).is_dir() or (checkpoint.folder / "modules.json").is_file()):
            logger.warning("%s came without a modules.json, so it pools by mean", checkpoint.base)
        with checkpoint.loading():
            model = SentenceTransformer(
                str(checkpoint.folder), device=str(runtime.device), trust_remote_code=False
            )
        check_reads(model.tokenizer, checkpoint)
        self._model: Any = runtime.for_inference(model)

    def __call__(self, texts: Sequence[str]) -> list[Encoding]:
        with torch.inference_mode():
            rows = self._model.encode(
                list(texts), batch_size=_BATCH_SIZE, output_value=None, show_progress_bar=False
            )
        return [self._encoding(text, row) for text, row in zip(texts, rows, strict=True)]

    def vectors(self, words: Sequence[str]) -> list[Vectors]:
        """One vector for each word, out of context."""
        return list(self._model.encode(list(words), batch_size=256, show_progress_bar=False))

    def _encoding(self, text: str, row: dict[str, torch.Tensor]) -> Encoding:
        tokens = row["token_embeddings"].float().cpu().numpy()
        offsets = self._model.tokenizer(text, return_offsets_mapping=True, verbose=False)
        starts, ends = np.array(offsets["offset_mapping"][: len(tokens)]).reshape(-1, 2).T
        spans = np.array([match.span() for match in WORD.finditer(text)]).reshape(-1, 2)
        overlaps = (starts < spans[:, 1:]) & (ends > spans[:, :1])  # [words, tokens]
        return Encoding(
            sentence=unit(row["sentence_embedding"].float().cpu().numpy()),
            words=unit(overlaps.astype(np.float32) @ tokens[: len(starts)]).astype(np.float16),
        )
