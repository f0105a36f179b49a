"""Ask a model about each text only once."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from typing import Generic, TypeVar

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")


class Cached(Generic[K, V]):
    """Wrap a batched function. It sees only new keys; the least recently used are forgotten."""

    def __init__(self, compute: Callable[[list[K]], Sequence[V]], capacity: int = 50_000) -> None:
        self._compute, self._capacity = compute, capacity
        self._known: OrderedDict[K, V] = OrderedDict()

    def __call__(self, keys: Sequence[K]) -> list[V]:
        if new := [key for key in dict.fromkeys(keys) if key not in self._known]:
            self._known.update(zip(new, self._compute(new), strict=True))
        values = [self._known[key] for key in keys]
        for key in keys:
            self._known.move_to_end(key)
        while len(self._known) > self._capacity:
            self._known.popitem(last=False)
        return values

    def clear(self) -> None:
        self._known.clear()
