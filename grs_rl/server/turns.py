"""Let requests do one piece of work at a time, in the order in which they ask."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar, TypeVarTuple

from flask import abort, request

from grs_rl.systems.result import Result, Simplifier

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

SENTENCES_A_TURN = 4
_CHARACTERS_A_TURN = 600
"""A model's time goes by length, so long sentences make a turn of fewer."""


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

    def simplify(self, system: Simplifier, sentences: Sequence[str]) -> list[Result]:
        """Requests never share a batch, so each gets what it would get alone."""
        return [result for batch in _batches(sentences) for result in self.take(system, batch)]

    def _queued(self, work: Callable[[], T]) -> Future[T]:
        try:
            return self._worker.submit(copy_context().run, work)
        except RuntimeError:  # Python is exiting.
            abort(503, "the server is stopping")


def _batches(sentences: Sequence[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    for sentence in sentences:
        is_full = len(batch) == SENTENCES_A_TURN
        if batch and (is_full or sum(map(len, [*batch, sentence])) > _CHARACTERS_A_TURN):
            yield batch
            batch = []
        batch.append(sentence)
    if batch:
        yield batch
