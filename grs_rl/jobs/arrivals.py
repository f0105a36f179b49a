"""Answer what a pipe has sent, without waiting for a full chunk."""

import threading
from collections.abc import Iterable, Iterator
from queue import Empty, Queue
from typing import TypeVar

from grs_rl.cluster import CHUNK

T = TypeVar("T")

_PAUSE_SECONDS = 0.05


def bursts(items: Iterable[T]) -> Iterator[Iterator[T]]:
    """The items between one pause and the next. Each burst must be read to its end."""
    arrived: Queue[tuple[T] | BaseException | None] = Queue(CHUNK)
    ended: list[BaseException | None] = []

    def read() -> None:
        try:
            for item in items:
                arrived.put((item,))
        except Exception as error:
            arrived.put(error)
        else:
            arrived.put(None)

    def burst() -> Iterator[T]:
        message = arrived.get()
        while isinstance(message, tuple):
            yield message[0]
            try:
                message = arrived.get(timeout=_PAUSE_SECONDS)
            except Empty:
                return
        ended.append(message)

    threading.Thread(target=read, daemon=True).start()
    while not ended:
        yield burst()
    if ended[0]:
        raise ended[0]
