"""What a judge does alike in every engine: choose what to read, and find each edit's tokens."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from grs_rl.errors import UsageError
from grs_rl.models.batching import map_batched
from grs_rl.models.checkpoints import Checkpoint
from grs_rl.storage.stored import read_json
from rewards.edits import Revision, Span


def with_risks(
    revisions: Sequence[Revision],
    risks: Callable[[list[Revision]], list[float]],
    lengths: Callable[[list[Revision]], list[int]],
    limit: int,
    batch_size: int,
    apply: Callable[..., Iterator[Any]] = map,
) -> list[Revision | None]:
    """`risks` has one for each edit of a batch. A copy is not read, nor a pair over `limit`."""

    def judge(batch: list[Revision]) -> list[Revision]:
        found = iter(risks(batch))
        return [r.keeping(replace(e, risk=next(found)) for e in r.edits) for r in batch]

    edited = [revision for revision in dict.fromkeys(revisions) if revision.edits]
    length = dict(zip(edited, lengths(edited), strict=True))
    fitting = [revision for revision in edited if length[revision] <= limit]
    read = map_batched(judge, fitting, batch_size, length.__getitem__, apply)
    judged = dict(zip(fitting, read, strict=True))
    return [judged.get(revision) if revision.edits else revision for revision in revisions]


def tokens_of_edits(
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


def check_is_judge(checkpoint: Checkpoint) -> None:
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
