"""Fine-tune a masked language model, so that it comes to prefer the words of simple text."""

from collections.abc import Sequence

import torch
from torch import Tensor

from grs_rl.cluster import Cluster
from grs_rl.config.recipes import MlmRecipe
from grs_rl.datasets.dataset import Dataset, Example
from grs_rl.models.masked_lm import logits_at
from grs_rl.models.runtime import Runtime
from grs_rl.training.supervised import SupervisedLearner


class MlmLearner(SupervisedLearner):
    task = "MaskedLM"

    def __init__(
        self, recipe: MlmRecipe, data: Dataset, runtime: Runtime, cluster: Cluster
    ) -> None:
        super().__init__(recipe, data, runtime, cluster)
        self._probability = recipe.mask_probability

    def losses(self, batch: Sequence[Example]) -> Tensor:
        """Every sentence gets at least one mask. Substitution only ever reads at a mask."""
        tokenizer = self.trainable.tokenizer
        encoded = self.encode([text for text, _ in batch])
        ids = encoded.input_ids
        special = torch.isin(ids, ids.new_tensor(tokenizer.all_special_ids))
        draws = torch.rand(ids.shape, device=ids.device) + special
        masks = (draws < self._probability) | (draws == draws.amin(-1, keepdim=True))
        encoded["input_ids"] = ids.masked_fill(masks, tokenizer.mask_token_id)
        logits = logits_at(self.trainable.model, encoded, masks)
        losses = torch.nn.functional.cross_entropy(logits, ids[masks], reduction="none")
        return losses.new_zeros(ids.shape).masked_scatter(masks, losses).sum(-1) / masks.sum(-1)
