"""Share a job between the processes that `accelerate launch` or `torchrun` started."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

CHUNK = 256
_CHUNK_CHARACTERS = 200_000


def world_size() -> int:
    return int(os.environ.get("WORLD_SIZE", 1))


def is_main() -> bool:
    return os.environ.get("RANK", "0") == "0"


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
    from grs_rl.config.hardware import Hardware
    from grs_rl.models.runtime import Runtime
    from grs_rl.training.cluster import Cluster

    cluster = Cluster(Runtime.choose(Hardware()).device)
    while group := list(islice(pending, cluster.size)):
        yield from zip(group, cluster.gather(list(map(work, cluster.shard(group)))), strict=True)
