"""Fine-tune a two-class sentence classifier. Label 1 is the wanted quality."""

from collections.abc import Sequence

import torch
from torch import Tensor

from grs_rl.datasets.dataset import Example
from grs_rl.training.supervised import SupervisedLearner


class ClassifierLearner(SupervisedLearner):
    task = "SequenceClassification"

    def losses(self, batch: Sequence[Example]) -> Tensor:
        return torch.nn.functional.cross_entropy(*self._predict(batch), reduction="none")

    def scores(self, batch: Sequence[Example]) -> dict[str, Tensor]:
        logits, labels = self._predict(batch)
        return {"accuracy": (logits.argmax(-1) == labels).float()}

    def _predict(self, batch: Sequence[Example]) -> tuple[Tensor, Tensor]:
        logits = self.trainable.model(**self.encode([text for text, _ in batch])).logits.float()
        return logits, torch.tensor([label for _, label in batch], device=logits.device)
