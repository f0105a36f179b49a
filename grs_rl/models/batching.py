"""Give a model its inputs in batches of similar length."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import Any, TypeVar

T = TypeVar("T")
R = TypeVar("R")


def length_batches(lengths: Sequence[int], batch_size: int) -> Iterator[list[int]]:
    """Indices in batches of similar length, so that little of a batch is padding."""
    order = sorted(range(len(lengths)), key=lengths.__getitem__)
    for start in range(0, len(order), batch_size):
        yield order[start : start + batch_size]


def map_batched(
    run: Callable[[list[T]], Sequence[R]],
    items: Sequence[T],
    batch_size: int,
    length: Callable[[Any], int] = len,
    apply: Callable[..., Iterator[Sequence[R]]] = map,
) -> list[R]:
    """Apply `run` to batches of similar length, and give the results in the items' order."""
    batches = list(length_batches([length(item) for item in items], batch_size))
    found = apply(run, ([items[index] for index in batch] for batch in batches))
    results = dict(zip(chain(*batches), chain(*found), strict=True))
    return [results[index] for index in range(len(items))]
