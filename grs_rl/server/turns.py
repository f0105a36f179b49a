"""Let requests do one piece of work at a time, in the order in which they ask."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar, TypeVarTuple

from flask import abort, request

T = TypeVar("T")
Ts = TypeVarTuple("Ts")


class Turns:
    """A lock would not do: the thread that releases one can take it again before any other."""

    def __init__(self) -> None:
        self._worker = ThreadPoolExecutor(1)

    def take(self, work: Callable[[*Ts], T], *arguments: *Ts) -> T:
        """If the client has left by its turn, the request ends instead."""

        def unless_left() -> T:
            if request.environ.get("waitress.client_disconnected", bool)():
                abort(400, "the client has left")
            return work(*arguments)

        return self._queued(unless_left).result()

    def _queued(self, work: Callable[[], T]) -> Future[T]:
        try:
            return self._worker.submit(copy_context().run, work)
        except RuntimeError:  # Python is exiting.
            abort(503, "the server is stopping")
