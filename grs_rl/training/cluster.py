"""The processes of a run. Every method is a collective: all ranks call it, in the same order."""

import copy
import importlib.util
from collections.abc import Callable, Sequence
from typing import TypeVar

import torch
from accelerate import Accelerator
from accelerate.utils import gather_object

from grs_rl.errors import UsageError

T = TypeVar("T")


class Cluster:
    def __init__(self, device: torch.device, trackers: Sequence[str] = (), logs: str = ".") -> None:
        for tracker in trackers:
            if importlib.util.find_spec(tracker) is None:
                raise UsageError(f"the tracker {tracker} is not installed: pip install {tracker}")
        self.accelerator = Accelerator(
            cpu=device.type == "cpu", log_with=list(trackers) or None, project_dir=logs
        )
        self.rank: int = self.accelerator.process_index
        self.size: int = self.accelerator.num_processes

    @property
    def is_main(self) -> bool:
        return self.rank == 0

    def alone(self) -> "Cluster":
        """This process as if it were the only one."""
        solo = copy.copy(self)
        solo.rank, solo.size = 0, 1
        return solo

    def shard(self, items: Sequence[T]) -> list[T]:
        """This rank's consecutive share, which may be empty. `gather` restores the order."""
        start, end = (len(items) * rank // self.size for rank in (self.rank, self.rank + 1))
        return list(items[start:end])

    def gather(self, items: Sequence[T]) -> list[T]:
        return list(gather_object(list(items)) if self.size > 1 else items)

    def on_main(self, action: Callable[[], T]) -> T:
        """Act on one rank and share the outcome, so that a refusal stops every rank."""
        outcome: list[T | UsageError] = []
        if self.is_main:
            try:
                outcome.append(action())
            except UsageError as error:
                outcome.append(error)
        [shared] = self.gather(outcome)
        if isinstance(shared, UsageError):
            raise shared
        return shared

    def sum_gradients(self, parameters: Sequence[torch.Tensor]) -> None:
        """One reduction per update, whatever the number of micro-batches that each rank ran."""
        for parameter in parameters:
            if parameter.grad is None:
                parameter.grad = torch.zeros_like(parameter)
        if self.size == 1:
            return
        gradients = [p.grad for p in parameters if p.grad is not None]
        total = self.accelerator.reduce(torch.cat([g.flatten() for g in gradients]), "sum")
        for gradient, part in zip(
            gradients, total.split([g.numel() for g in gradients]), strict=True
        ):
            gradient.copy_(part.view_as(gradient))
