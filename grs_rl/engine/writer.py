"""Greedy decoding in int8, which looks at the whole vocabulary only where a rewrite is no copy."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from grs_rl.config.systems import Generator
from grs_rl.engine.running import Array, Converted, in_parallel, workers
from grs_rl.generation.limits import length_limit
from grs_rl.models.batching import map_batched

_CLEAR_LEAD = 8.0
"""In nats. With this lead over every common token, a token of the source is taken at once.

A rare token might still beat it. In 15,000 tokens of validation text none did, against 15 at 3.
"""


class EngineWriter:
    def __init__(self, folder: Path, config: Generator, prefix: str) -> None:
        self._model, self._prefix, self._batch_size = Converted(folder), prefix, config.batch_size
        self._encoder, self._step, self._head = map(self._model.graph, ("encoder", "step", "head"))
        self._biases = self._model.table("biases")
        self._prompt, self._eos = self._model.facts["prompt"], self._model.facts["eos"]
        self.max_tokens: int = min(config.max_tokens, self._model.facts["max_tokens"])
        self._arguments = (folder, config, prefix)

    def __reduce__(self) -> tuple[type, tuple[Path, Generator, str]]:
        """ONNX Runtime's sessions cannot be pickled, so a copy opens its own."""
        return EngineWriter, self._arguments

    def fits(self, texts: Sequence[str]) -> list[bool]:
        return [len(ids) <= self.max_tokens for ids in self._ids(texts)]

    def best(self, texts: Sequence[str], beams: int) -> list[list[str]]:
        """For one beam, and texts that fit."""
        size = min(self._batch_size, math.ceil(len(texts) / workers()) or 1)
        found = map_batched(self._write, self._ids(texts), size, apply=in_parallel)
        decode = self._model.tokenizer.decode
        return [[" ".join(decode(ids).split())] if self._eos in ids else [] for ids in found]

    def _ids(self, texts: Sequence[str]) -> list[list[int]]:
        return [self._model.tokenizer.encode(self._prefix + text).ids for text in texts]

    def _write(self, sources: list[list[int]]) -> list[list[int]]:
        room = self._model.facts["max_tokens"] - len(self._prompt)
        limits = np.array([length_limit(len(ids), room) for ids in sources])
        rows = self._begin(sources, len(self._prompt) + limits.max())
        for token in self._prompt:
            states, common = rows.advance(
                self._step, self._model.words(np.full(len(limits), token))
            )
        written = np.full((len(sources), limits.max()), -1)
        for time in range(limits.max()):
            tokens = written[rows["number"], time] = self._choose(rows, states, common)
            going = (tokens != self._eos) & (time + 1 < limits[rows["number"]])
            if not going.any():
                break
            rows.keep(going)
            states, common = rows.advance(
                self._step, self._model.words(written[rows["number"], time])
            )
        return [row[row >= 0].tolist() for row in written]

    def _begin(self, sources: list[list[int]], longest: int) -> "_Rows":
        batch = self._model.packed(sources)
        mask, places = batch["mask"], batch["places"]
        memories = self._encoder.run(None, batch | {"positions": batch["real"] % mask.shape[1]})
        ids = np.concatenate(sources)[places]
        own = {"number": np.arange(len(ids)), "mask": mask, "ids": ids}
        own |= {"vectors": batch["words"][places], "biases": self._biases[ids]}
        return _Rows(own, memories, longest)

    def _choose(self, rows: "_Rows", states: Array, common: Array) -> Array:
        """`common` has the logits of the commonest tokens, [rows, tokens]."""
        copying = (rows["vectors"] @ states[..., None])[..., 0] + rows["biases"]
        tokens: Array = np.take_along_axis(rows["ids"], copying.argmax(1)[:, None], 1)[:, 0]
        is_common = np.flatnonzero(tokens < common.shape[1])
        common[is_common, tokens[is_common]] = -np.inf
        if (unclear := copying.max(1) < common.max(1) + _CLEAR_LEAD).any():
            [logits] = self._head.run(None, {"states": states[unclear]})
            tokens[unclear] = logits.argmax(1)
        return tokens


class _Rows:
    """All that is kept for the unfinished rewrites of a batch, which come first in every array."""

    def __init__(self, own: dict[str, Array], memories: Sequence[Array], longest: int) -> None:
        self._count, heads, _, width = memories[0].shape
        pasts = np.empty((len(memories), self._count, heads, longest, width), np.float32)
        self._arrays = own | {f"memory{at}": memory for at, memory in enumerate(memories)}
        self._pasts, self._time = pasts, 0

    def __getitem__(self, name: str) -> Array:
        return self._arrays[name][: self._count]

    def keep(self, going: Array) -> None:
        """The last rows move into the places of finished ones, so few are copied."""
        self._count = going.sum()
        holes = np.flatnonzero(~going[: self._count])
        if len(holes):
            movers = self._count + np.flatnonzero(going[self._count :])
            for array in (*self._arrays.values(), *self._pasts[..., : self._time, :]):
                array[holes] = array[movers]

    def advance(self, step: Any, words: Array) -> tuple[Array, Array]:
        """The decoder's states after `words`, and the logits of the common tokens."""
        times, binding = np.full(self._count, self._time), step.io_binding()
        self._time += 1
        inputs = {"words": words, "positions": times, "times": times.astype(np.int32)}
        inputs |= {"length": np.array([self._time], np.int32), "mask": self["mask"]}
        for name in ("states", "common"):
            binding.bind_output(name)
        for at, past in enumerate(self._pasts[:, : self._count]):
            inputs |= {f"past{at}": past, f"memory{at}": self[f"memory{at}"]}
            binding.bind_output(f"present{at}", "cpu", 0, np.float32, past.shape, past.ctypes.data)
        for name, array in inputs.items():
            binding.bind_cpu_input(name, array)
        step.run_with_iobinding(binding)
        states, common, *_ = binding.get_outputs()
        return states.numpy().copy(), common.numpy().copy()
