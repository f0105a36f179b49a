"""A sentence-transformers model, giving vectors for a text and for each of its words."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch

from grs_rl.models.checkpoints import Checkpoint
from grs_rl.models.loading import check_reads
from grs_rl.models.pooling import encoding_of
from grs_rl.models.runtime import Runtime
from rewards.meaning import Encoding, Vectors

logger = logging.getLogger(__name__)

_BATCH_SIZE = 16


class SentenceEncoder:
    def __init__(self, checkpoint: Checkpoint, runtime: Runtime) -> None:
        from sentence_transformers import SentenceTransformer

        if not (Path(checkpoint.base).is_dir() or (checkpoint.folder / "modules.json").is_file()):
            logger.warning("%s came without a modules.json, so it pools by mean", checkpoint.base)
        with checkpoint.loading():
            model = SentenceTransformer(
                str(checkpoint.folder),
                device=str(runtime.device),
                trust_remote_code=False,
                processor_kwargs={"split_special_tokens": True},  # A literal "</s>" is spelled out.
            )
        check_reads(model.tokenizer, checkpoint)
        self.model: Any = runtime.for_inference(model)

    def __call__(self, texts: Sequence[str]) -> list[Encoding]:
        with torch.inference_mode():
            rows = self.model.encode(
                list(texts), batch_size=_BATCH_SIZE, output_value=None, show_progress_bar=False
            )
        return [self._encoding(text, row) for text, row in zip(texts, rows, strict=True)]

    def vectors(self, words: Sequence[str]) -> list[Vectors]:
        """One vector for each word, out of context."""
        return list(self.model.encode(list(words), batch_size=256, show_progress_bar=False))

    def _encoding(self, text: str, row: dict[str, torch.Tensor]) -> Encoding:
        tokens = row["token_embeddings"].float().cpu().numpy()
        offsets = self.model.tokenizer(text, return_offsets_mapping=True, verbose=False)
        sentence = row["sentence_embedding"].float().cpu().numpy()
        return encoding_of(text, sentence, tokens, offsets["offset_mapping"])
