"""What the engine's decoder keeps for the unfinished rewrites of a batch."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from grs_rl.engine.running import Array
from grs_rl.generation.beams import rank_among_equals


class Rows:
    """The living rows come first in every array. There is room for `width` of them a source."""

    def __init__(
        self, own: dict[str, Array], memories: Sequence[Array], longest: int, width: int
    ) -> None:
        self._count, heads, _, size = memories[0].shape
        room = self._count * width
        given = own | {f"memory{at}": memory for at, memory in enumerate(memories)}
        self._arrays = {name: _with_room(array, room) for name, array in given.items()}
        self._pasts = np.empty((len(memories), room, heads, longest, size), np.float32)
        self._time = 0

    def __getitem__(self, name: str) -> Array:
        return self._arrays[name][: self._count]

    def keep(self, rows: Array) -> Array:
        """Go on with `rows`, which may repeat, and say where each now lies. Few have to move."""
        self._count, places = len(rows), rows.copy()
        moves = (rank_among_equals(rows) > 0) | (rows >= self._count)
        if moves.any():
            places[moves] = np.setdiff1d(np.arange(self._count), rows[~moves])
            for array in (*self._arrays.values(), *self._pasts[..., : self._time, :]):
                array[places[moves]] = array[rows[moves]]
        return places

    def forget(self, tokens: int) -> None:
        """Go back before the last few tokens that were read."""
        self._time -= tokens

    def advance(self, step: Any, words: Array) -> Array:
        """The state after each of `words`: one for each row, or several for the only one."""
        positions, binding = self._time + np.arange(len(words) // self._count), step.io_binding()
        self._time += len(positions)
        inputs = {"words": words, "positions": np.tile(positions, self._count)}
        inputs |= {"times": np.full(self._count, self._time - 1, np.int32)}
        inputs |= {"length": np.array([self._time], np.int32), "mask": self["mask"]}
        binding.bind_output("states")
        for at, past in enumerate(self._pasts[:, : self._count]):
            inputs |= {f"past{at}": past, f"memory{at}": self[f"memory{at}"]}
            binding.bind_output(f"present{at}", "cpu", 0, np.float32, past.shape, past.ctypes.data)
        for name, array in inputs.items():
            binding.bind_cpu_input(name, array)
        step.run_with_iobinding(binding)
        states: Array = binding.get_outputs()[0].numpy().copy()
        return states


def _with_room(array: Array, rows: int) -> Array:
    if rows == len(array):
        return array
    larger = np.empty((rows, *array.shape[1:]), array.dtype)
    larger[: len(array)] = array
    return larger
