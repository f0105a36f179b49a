"""Learning from examples: the part that classifiers, the paraphraser and the masked LM share."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any

import torch
from torch import Tensor

from grs_rl.cluster import Cluster
from grs_rl.config.recipes import Recipe
from grs_rl.datasets.dataset import Dataset, Example
from grs_rl.errors import UsageError
from grs_rl.models.batching import length_batches
from grs_rl.models.loading import Task, max_positions
from grs_rl.models.runtime import Runtime
from grs_rl.training.finetuning import Trainable
from grs_rl.training.loop import Report
from grs_rl.training.optimisation import Updater

logger = logging.getLogger(__name__)


def short_enough(trainable: Trainable, texts: Sequence[str], max_tokens: int) -> list[bool]:
    """Which texts fit. Longer ones are left out of training, never cut short."""
    return _fit(trainable, list(map(len, trainable.tokenizer(list(texts)).input_ids)), max_tokens)


def _fit(trainable: Trainable, lengths: Sequence[int], max_tokens: int) -> list[bool]:
    limit = min(max_tokens, max_positions(trainable.model, trainable.tokenizer))
    fits = [length <= limit for length in lengths]
    if not any(fits):
        raise UsageError(f"every training text is over {limit} tokens; raise max_tokens")
    if not all(fits):
        logger.warning("left out %d training texts of over %d tokens", fits.count(False), limit)
    return fits


class SupervisedLearner(ABC):
    task: Task
    headline = "loss"

    def __init__(
        self, recipe: Recipe, data: Dataset, runtime: Runtime, cluster: Cluster, **options: Any
    ) -> None:
        self.trainable = Trainable(recipe, self.task, runtime, **options)
        self.updater = Updater(self.trainable.model, recipe.optimizer, runtime, cluster)
        self._recipe, self._runtime, self._cluster = recipe, runtime, cluster
        self.examples: Sequence[Example] = self._fitting(data.train)
        self._held_out = self._fitting(data.held_out) if data.held_out else []
        self.held_out = len(self._held_out)

    @abstractmethod
    def losses(self, batch: Sequence[Example]) -> Tensor:
        """One loss for each example, [batch]."""

    def scores(self, batch: Sequence[Example]) -> dict[str, Tensor]:
        """Validation scores for each example, [batch]."""
        return {"log_likelihood": -self.losses(batch)}

    def lengths(self, examples: Sequence[Example]) -> list[int]:
        """In tokens, of each example's longest text."""
        longest = [max((t for t in pair if isinstance(t, str)), key=len) for pair in examples]
        return list(map(len, self.trainable.tokenizer(longest).input_ids))

    def step(self, number: int, batch: Sequence[Example], memory: dict[str, float]) -> Report:
        def shares() -> Iterator[Tensor]:
            for micro_batch in self._micro_batches(batch):
                with self._runtime.autocast():
                    losses = self.losses(micro_batch)
                yield losses.sum() / len(batch)

        return Report(self.updater.update(number, shares()))

    @torch.no_grad()
    def validate(self) -> dict[str, float]:
        columns: dict[str, list[float]] = {}
        with self._runtime.autocast():
            local = [
                {name: values.tolist() for name, values in self.scores(batch).items()}
                for batch in self._micro_batches(self._held_out)
            ]
        for scores in self._cluster.gather(local):
            for name, values in scores.items():
                columns.setdefault(name, []).extend(values)
        return {name: sum(values) / len(values) for name, values in columns.items()}

    def encode(self, texts: Sequence[str]) -> Any:
        encoded = self.trainable.tokenizer(list(texts), padding=True, return_tensors="pt")
        return encoded.to(self._runtime.device)

    def _micro_batches(self, examples: Sequence[Example]) -> Iterator[list[Example]]:
        shard = self._cluster.shard(examples)
        lengths = [len(text) for text, _ in shard]
        for indices in length_batches(lengths, self._recipe.micro_batch_size):
            yield [shard[index] for index in indices]

    def _fitting(self, examples: Sequence[Example]) -> list[Example]:
        fits = _fit(self.trainable, self.lengths(examples), self._recipe.max_tokens)
        return [example for example, fit in zip(examples, fits, strict=True) if fit]
