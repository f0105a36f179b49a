"""A causal language model that scores whole texts."""

from collections.abc import Sequence

import torch

from grs_rl.models.checkpoints import Checkpoint
from grs_rl.models.loading import load_merged, load_tokenizer, map_batched, max_positions
from grs_rl.models.runtime import Runtime

_BATCH_SIZE = 16


class LanguageModel:
    def __init__(self, checkpoint: Checkpoint, runtime: Runtime) -> None:
        self._tokenizer = load_tokenizer(checkpoint)
        self._model = runtime.for_inference(load_merged(checkpoint, "CausalLM"))
        self._limit = max_positions(self._model, self._tokenizer)
        bos = self._tokenizer.bos_token_id
        self._start = self._tokenizer.eos_token_id if bos is None else bos

    def __call__(self, texts: Sequence[str]) -> list[float]:
        """Natural log-probabilities."""
        rows = self._tokenizer(list(texts), add_special_tokens=False, verbose=False).input_ids
        started = [[self._start, *ids][: self._limit] for ids in rows]
        return map_batched(self._log_probabilities, started, _BATCH_SIZE)

    @torch.inference_mode()
    def _log_probabilities(self, rows: list[list[int]]) -> list[float]:
        batch = self._tokenizer.pad({"input_ids": rows}, return_tensors="pt").to(self._model.device)
        logits = self._model(**batch, use_cache=False).logits
        targets, real = batch.input_ids[:, 1:], batch.attention_mask[:, 1:]
        # Row by row, the fp32 copy of the logits stays small enough for the processor's cache.
        return [
            -torch.nn.functional.cross_entropy(row[:n].float(), wanted[:n], reduction="sum").item()
            for row, wanted, n in zip(logits, targets, real.sum(-1).tolist(), strict=True)
        ]
