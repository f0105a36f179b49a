"""A sentence-transformers model, giving a unit vector for each text."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from grs_rl.models.checkpoints import Checkpoint
from grs_rl.models.loading import check_reads
from grs_rl.models.runtime import Runtime
from rewards.meaning import Vectors, unit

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
                local_files_only=True,
                trust_remote_code=False,
                processor_kwargs={"split_special_tokens": True},  # A literal "</s>" is spelled out.
            )
        check_reads(model.tokenizer, checkpoint)
        self.model: Any = runtime.for_inference(model)

    def __call__(self, texts: Sequence[str], batch_size: int = _BATCH_SIZE) -> list[Vectors]:
        found = self.model.encode(list(texts), batch_size=batch_size, show_progress_bar=False)
        return list(map(unit, found))
