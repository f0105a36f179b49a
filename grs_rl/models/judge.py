"""The judge: a cross-encoder that reads source and rewrite once, and gives each edit a risk.

Its head gives every token the log-odds of a fault. An edit's odds are the sum of those of its
tokens on both sides, so one bad word is enough to make a long edit risky.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import torch
from torch import Tensor

from grs_rl.errors import UsageError
from grs_rl.models.checkpoints import Checkpoint
from grs_rl.models.loading import (
    Model,
    Tokenizer,
    load_merged,
    load_tokenizer,
    map_batched,
    max_positions,
)
from grs_rl.models.packing import keep_only_packed
from grs_rl.models.runtime import Runtime
from grs_rl.stored import read_json
from rewards.edits import Revision, Span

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
        for tokens in _tokens_of_edits(revision, offsets[row], batch.sequence_ids(row))
    ]
    rows = [row for row, revision in enumerate(revisions) for _ in revision.edits]
    odds = (logits[rows] + logits.new_tensor(members).log()).logsumexp(-1)
    return list(odds.split([len(revision.edits) for revision in revisions]))


def pair_lengths(tokenizer: Tokenizer, revisions: Sequence[Revision]) -> list[int]:
    return list(map(len, _encode(tokenizer, revisions).input_ids)) if revisions else []


class EditJudge:
    def __init__(self, checkpoint: Checkpoint, runtime: Runtime) -> None:
        _check_is_judge(checkpoint)
        self._tokenizer = load_tokenizer(checkpoint)
        self._model = runtime.for_inference(load_merged(checkpoint, "TokenClassification", **HEAD))
        keep_only_packed(self._model)
        self._batch_size = runtime.batch_size(_BATCH_SIZE)
        self._limit = max_positions(self._model, self._tokenizer)

    def __call__(self, revisions: Sequence[Revision]) -> list[Revision | None]:
        edited = [revision for revision in dict.fromkeys(revisions) if revision.edits]
        lengths = dict(zip(edited, pair_lengths(self._tokenizer, edited), strict=True))
        fitting = [revision for revision in edited if lengths[revision] <= self._limit]
        found = map_batched(self._judge, fitting, self._batch_size, lengths.__getitem__)
        judged = dict(zip(fitting, found, strict=True))
        return [judged.get(revision) if revision.edits else revision for revision in revisions]

    @torch.inference_mode()
    def _judge(self, revisions: list[Revision]) -> list[Revision]:
        logits = edit_logits(self._model, self._tokenizer, revisions)
        risks = iter(torch.cat(logits).sigmoid().tolist())
        return [r.keeping(replace(e, risk=next(risks)) for e in r.edits) for r in revisions]


def _encode(tokenizer: Tokenizer, revisions: Sequence[Revision], **options: Any) -> Any:
    sources, texts = [each.source for each in revisions], [each.text for each in revisions]
    return tokenizer(sources, texts, verbose=False, **options)


def _tokens_of_edits(
    revision: Revision, offsets: Sequence[Span], sides: Sequence[int | None]
) -> Iterator[list[bool]]:
    """[edits, tokens]. Where an edit has no token on one side, the one after its seam stands in."""
    texts = (revision.source, revision.text)
    for edit, new_span in zip(revision.edits, revision.new_spans(), strict=True):
        members: set[int] = set()
        for side, (start, end) in enumerate([(edit.start, edit.end), new_span]):
            end = start + len(texts[side][start:end].rstrip())  # A token may own the space before.
            later = [at for at, own in enumerate(sides) if own == side and offsets[at][1] > start]
            members.update([at for at in later if offsets[at][0] < end] or later[:1])
        yield [at in (members or {0}) for at in range(len(sides))]


def _check_is_judge(checkpoint: Checkpoint) -> None:
    """Any encoder would load, and its new head would give risks at random."""
    if checkpoint.adapter:
        task = read_json(checkpoint.adapter / "adapter_config.json").get("task_type")
        is_judge = task == "TOKEN_CLS"
    else:
        config = read_json(checkpoint.folder / "config.json")
        tags_tokens = "TokenClassification" in str(config.get("architectures"))
        is_judge = tags_tokens and len(config.get("id2label", ())) == 1
    if not is_judge:
        name = checkpoint.adapter or checkpoint.base
        raise UsageError(f"{name} is not a judge of edits; make one with: grs-rl train judge")
