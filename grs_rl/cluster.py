"""The processes that `accelerate launch` or `torchrun` started, and how they share work.

torch is imported late, so that a job with no model does not wait for it.
"""

from __future__ import annotations

import atexit
import copy
import importlib.util
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import timedelta
from functools import cache
from importlib.metadata import version
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Literal, TypeVar

from grs_rl.errors import UsageError

if TYPE_CHECKING:
    import torch

T = TypeVar("T")
R = TypeVar("R")

CHUNK = 256
_CHUNK_CHARACTERS = 200_000
_GPU_DRIVERS = ("nvidiactl", "kfd", "dxg")
"""NVIDIA's, AMD's, and that of Windows' Linux."""
_LAUNCHED = ("LOCAL_WORLD_SIZE", "ACCELERATE_DYNAMO_MODE")
"""Set by `torchrun`, and by `accelerate launch` even for one process."""
_PATIENCE = timedelta(days=1)
"""Ranks wait while one builds data or searches a chunk. NCCL would give up after 10 minutes."""


def world_size() -> int:
    return int(os.environ.get("WORLD_SIZE", 1))


def is_main() -> bool:
    return os.environ.get("RANK", "0") == "0"


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def share_cores() -> None:
    """A launcher leaves each process one thread, where the user has not said how many."""
    if os.environ.get("OMP_NUM_THREADS") != "1" or os.environ.keys().isdisjoint(_LAUNCHED):
        return
    import psutil

    with suppress(psutil.Error):
        # This is the environment that the launcher began with, before it set the variable.
        launcher = psutil.Process(os.getppid())
        asked = " ".join(launcher.cmdline()).replace("-", "_")
        if "OMP_NUM_THREADS" in launcher.environ() or "num_cpu_threads_per_process" in asked:
            return
    cores = min(usable_cores(), psutil.cpu_count(logical=False) or usable_cores())
    share = max(1, cores // int(os.environ.get("LOCAL_WORLD_SIZE", 1)))
    os.environ["OMP_NUM_THREADS"] = str(share)
    if (torch := sys.modules.get("torch")) and torch.get_num_threads() == 1:
        torch.set_num_threads(share)


def choose_device(name: str) -> torch.device:
    """Unless the name has a number, each process on a machine takes its own accelerator.

    Apple's GPU is untried and has no int8 engine, so it is taken only by name.
    """
    import torch

    available = torch.accelerator.current_accelerator(check_available=True)
    if name == "auto":
        on_cpu = os.environ.get("ACCELERATE_USE_CPU", "").lower() == "true"
        name = "cpu" if available is None or available.type == "mps" or on_cpu else available.type
    kind, _, number = name.partition(":")
    if kind == "cpu":
        return torch.device(name)
    count = torch.accelerator.device_count() if available and kind == available.type else 0
    if int(number or 0) >= count:
        raise UsageError(f"the device '{name}' is not available here")
    return torch.device(kind, int(number or int(os.environ.get("LOCAL_RANK", 0)) % count))


def means_cpu(name: str) -> bool:
    """As `choose_device` would say. Where there can be no GPU, torch need not be waited for."""
    if name == "auto" and sys.platform == "darwin":
        return True
    if name == "auto" and sys.platform == "linux" and "xpu" not in version("torch"):
        name = name if any(Path("/dev", driver).exists() for driver in _GPU_DRIVERS) else "cpu"
    return name == "cpu" or choose_device(name).type == "cpu"


def _shares_a_card(device: torch.device) -> bool:
    """NCCL refuses two processes on one GPU."""
    import torch

    processes = int(os.environ.get("LOCAL_WORLD_SIZE", 1))
    return device.type == "cuda" and processes > torch.cuda.device_count()


@cache
def _end_gloo_at_exit() -> None:
    """A thread of gloo's that frees a tensor while Python shuts down aborts the process.

    The threads end only if nothing holds their group, as these modules would if imported later.
    """
    from torch import distributed

    for holder in ("nn.functional", "optim.zero_redundancy_optimizer", "fsdp.sharded_grad_scaler"):
        importlib.import_module(f"torch.distributed.{holder}")
    atexit.register(lambda: distributed.is_initialized() and distributed.destroy_process_group())


class Cluster:
    """Every method is a collective: all ranks call it, in the same order."""

    def __init__(self, device: torch.device, trackers: Sequence[str] = (), logs: str = ".") -> None:
        from accelerate import Accelerator, InitProcessGroupKwargs

        for tracker in trackers:
            if importlib.util.find_spec(tracker) is None:
                raise UsageError(f"the tracker {tracker} is not installed: pip install {tracker}")
        backend = "gloo" if _shares_a_card(device) else None
        if world_size() > 1 and (backend or device.type == "cpu"):
            _end_gloo_at_exit()
        self.accelerator = Accelerator(
            cpu=device.type == "cpu",
            log_with=list(trackers) or None,
            project_dir=logs,
            kwargs_handlers=[InitProcessGroupKwargs(backend=backend, timeout=_PATIENCE)],
        )
        self.rank: int = self.accelerator.process_index
        self.size: int = self.accelerator.num_processes

    @property
    def is_main(self) -> bool:
        return self.rank == 0

    def alone(self) -> Cluster:
        """This process as if it were the only one."""
        solo = copy.copy(self)
        solo.rank, solo.size = 0, 1
        return solo

    def finish_trackers(self) -> None:
        """`end_training` would also end the process group, which a script may use again."""
        for tracker in self.accelerator.trackers:
            tracker.finish()

    def shard(self, items: Sequence[T]) -> list[T]:
        """This rank's consecutive share, which may be empty. `gather` restores the order."""
        start, end = (len(items) * rank // self.size for rank in (self.rank, self.rank + 1))
        return list(items[start:end])

    def gather(self, items: Sequence[T]) -> list[T]:
        from accelerate.utils import gather_object

        return list(gather_object(list(items)) if self.size > 1 else items)

    def collect(self, items: Sequence[T]) -> list[T]:
        """All ranks' items on the main one, and none on the others, which only send their own."""
        if self.size == 1:
            return list(items)
        from torch.distributed import gather_object

        shares: list[list[T]] = [[] for _ in range(self.size)]
        gather_object(list(items), shares if self.is_main else None, dst=0)
        return [item for share in shares for item in share]

    def reduce(self, values: Sequence[float], how: Literal["SUM", "MAX"] = "SUM") -> list[float]:
        """Each place's sum, or largest value, over the ranks."""
        if self.size == 1:
            return list(values)
        import torch

        tensor = torch.tensor(values, dtype=torch.float64, device=self.accelerator.device)
        torch.distributed.all_reduce(tensor, getattr(torch.distributed.ReduceOp, how))
        return tensor.tolist()

    def on_main(self, action: Callable[[], T]) -> T:
        """Act on one rank and share the outcome, so that a refusal stops every rank."""
        outcome: list[T | UsageError | OSError] = []
        if self.is_main:
            try:
                outcome.append(action())
            except (UsageError, OSError) as error:
                outcome.append(error)
        [shared] = self.gather(outcome)
        if isinstance(shared, UsageError | OSError):
            raise shared
        return shared

    def sum_gradients(self, parameters: Sequence[torch.Tensor]) -> None:
        """One reduction per update, whatever the number of micro-batches that each rank ran."""
        import torch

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


def on_main(action: Callable[[], T]) -> T:
    """`Cluster.on_main`, for a job that needs no cluster when it runs alone."""
    return action() if world_size() == 1 else Cluster(choose_device("auto")).on_main(action)


def chunks(items: Iterable[T], length: Callable[[T], int], size: int = CHUNK) -> Iterator[list[T]]:
    """Chunks depend on the input alone, so every batch, and so every output, is always the same."""
    chunk: list[T] = []
    characters = 0
    for item in items:
        chunk.append(item)
        characters += length(item)
        if len(chunk) == size or characters >= _CHUNK_CHARACTERS:
            yield chunk
            chunk, characters = [], 0
    if chunk:
        yield chunk


def map_chunks(
    work: Callable[[list[T]], Sequence[R]], pending: Iterator[list[T]]
) -> Iterator[tuple[list[T], Sequence[R]]]:
    """Each chunk with its results, in order and on every process. Each works on every n-th."""
    if world_size() == 1:
        yield from ((chunk, work(chunk)) for chunk in pending)
        return
    cluster = Cluster(choose_device("auto"))
    while group := list(islice(pending, cluster.size)):
        yield from zip(group, cluster.gather(list(map(work, cluster.shard(group)))), strict=True)
