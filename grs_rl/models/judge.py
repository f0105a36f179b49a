"""The judge: a cross-encoder that reads source and rewrite once, and gives each edit a risk.

Its head gives every token the log-odds of a fault. An edit's odds are the sum of those of its
tokens on both sides, so one bad word is enough to make a long edit risky.
"""

from collections.abc import Sequence
from functools import partial
from typing import Any

import torch
from torch import Tensor

from grs_rl.models.checkpoints import Checkpoint
from grs_rl.models.judging import check_is_judge, tokens_of_edits, with_risks
from grs_rl.models.loading import Model, Tokenizer, load_merged, load_tokenizer, max_positions
from grs_rl.models.runtime import Runtime
from rewards.edits import Revision

HEAD: dict[str, Any] = {"num_labels": 1, "ignore_mismatched_sizes": True}
"""In place of whatever head the base model has."""

_BATCH_SIZE = 8


def edit_logits(model: Model, tokenizer: Tokenizer, revisions: Sequence[Revision]) -> list[Tensor]:
    """For each revision, the log-odds that each of its edits is wrong, [edits]."""
    batch = _encode(tokenizer, revisions, padding=True, return_offsets_mapping=True)
    offsets = batch.pop("offset_mapping")
    inputs = {name: torch.tensor(ids, device=model.device) for name, ids in batch.items()}
    logits = model(**inputs).logits[..., 0].float()  # [revisions, tokens]
    members = [
        tokens
        for row, revision in enumerate(revisions)
        for tokens in tokens_of_edits(revision, offsets[row], batch.sequence_ids(row))
    ]
    rows = [row for row, revision in enumerate(revisions) for _ in revision.edits]
    odds = (logits[rows] + logits.new_tensor(members).log()).logsumexp(-1)
    return list(odds.split([len(revision.edits) for revision in revisions]))


def pair_lengths(tokenizer: Tokenizer, revisions: Sequence[Revision]) -> list[int]:
    return list(map(len, _encode(tokenizer, revisions).input_ids)) if revisions else []


class EditJudge:
    def __init__(self, checkpoint: Checkpoint, runtime: Runtime) -> None:
        check_is_judge(checkpoint)
        self._tokenizer = load_tokenizer(checkpoint)
        self._model = runtime.for_inference(load_merged(checkpoint, "TokenClassification", **HEAD))
        self._batch_size = runtime.batch_size(_BATCH_SIZE)
        self._limit = max_positions(self._model, self._tokenizer)

    def __call__(self, revisions: Sequence[Revision]) -> list[Revision | None]:
        lengths = partial(pair_lengths, self._tokenizer)
        return with_risks(revisions, self._risks, lengths, self._limit, self._batch_size)

    @torch.inference_mode()
    def _risks(self, revisions: list[Revision]) -> list[float]:
        return torch.cat(edit_logits(self._model, self._tokenizer, revisions)).sigmoid().tolist()


def _encode(tokenizer: Tokenizer, revisions: Sequence[Revision], **options: Any) -> Any:
    sources, texts = [each.source for each in revisions], [each.text for each in revisions]
    return tokenizer(sources, texts, verbose=False, **options)
