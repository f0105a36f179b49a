"""Fine-tune a cross-encoder to tell wrong edits from right ones."""

from collections.abc import Sequence

import torch
from torch import Tensor

from grs_rl.cluster import Cluster
from grs_rl.config.recipes import JudgeRecipe
from grs_rl.datasets.dataset import Dataset, Example
from grs_rl.datasets.labelled import Labelled
from grs_rl.evaluation.auc import auc
from grs_rl.models.judge import HEAD, edit_logits, pair_lengths
from grs_rl.models.runtime import Runtime
from grs_rl.training.supervised import SupervisedLearner

_RISK_IF_DISPUTED = 0.2
"""How often a third reader finds harm in a rewrite whose mend a second reader found needless."""


def edit_loss(logits: Tensor, labelled: Labelled) -> Tensor:
    """Cross-entropy, summed over [edits]. A fault that was not located adds up all their odds."""
    if not labelled.located:
        return torch.nn.functional.softplus(-logits.logsumexp(-1))
    risks = logits.new_tensor(labelled.wrong)
    risks[list(labelled.disputed)] = _RISK_IF_DISPUTED
    return torch.nn.functional.binary_cross_entropy_with_logits(logits, risks, reduction="sum")


class JudgeLearner(SupervisedLearner):
    task = "TokenClassification"

    def __init__(
        self, recipe: JudgeRecipe, data: Dataset, runtime: Runtime, cluster: Cluster
    ) -> None:
        super().__init__(recipe, data, runtime, cluster, **HEAD)

    def losses(self, batch: Sequence[Example]) -> Tensor:
        pairs = zip(self._logits(batch), batch, strict=True)
        return torch.stack([edit_loss(logits, labelled) for logits, (_, labelled) in pairs])

    @torch.no_grad()
    def validate(self) -> dict[str, float]:
        """By whole rewrites, and by the edits whose own labels are known."""
        with self._runtime.autocast():
            local = [
                (logits.tolist(), logits.logsumexp(-1).item(), labelled)
                for batch in self._micro_batches(self._held_out)
                for logits, (_, labelled) in zip(self._logits(batch), batch, strict=True)
            ]
        if not (rows := self._cluster.gather(local)):
            return {}
        located = [(logits, each.wrong) for logits, _, each in rows if each.located]
        return {
            "auc": auc([total for _, total, _ in rows], [any(each.wrong) for *_, each in rows]),
            "edit_auc": auc(*([x for row in located for x in row[side]] for side in (0, 1))),
        }

    def lengths(self, examples: Sequence[Example]) -> list[int]:
        revisions = [labelled.revision for _, labelled in examples]
        return pair_lengths(self.trainable.tokenizer, revisions)

    def _logits(self, batch: Sequence[Example]) -> list[Tensor]:
        revisions = [labelled.revision for _, labelled in batch]
        return edit_logits(self.trainable.model, self.trainable.tokenizer, revisions)
