"""An MPNet sentence encoder in int8, which answers as `models.encoder` does."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from grs_rl.engine.running import Converted, in_parallel
from grs_rl.models.batching import map_batched
from rewards.meaning import Vectors, unit

_BATCH_SIZE = 8


class EngineEncoder:
    def __init__(self, folder: Path) -> None:
        self._folder, self._model = folder, Converted(folder, "encoder")
        [self._graph] = self._model.graphs
        self._model.tokenizer.enable_truncation(self._model.facts["max_tokens"])

    def __reduce__(self) -> tuple[type, tuple[Path]]:
        return EngineEncoder, (self._folder,)

    def __call__(self, texts: Sequence[str]) -> list[Vectors]:
        return map_batched(self._vectors, texts, _BATCH_SIZE, apply=in_parallel)

    def _vectors(self, texts: list[str]) -> list[Vectors]:
        rows = list(map(self._model.tokenizer.encode, texts))
        [states] = self._graph.run(None, self._model.placed([row.ids for row in rows]))
        by_text = np.split(states, np.cumsum(list(map(len, rows)))[:-1])
        return [unit(tokens.mean(0)) for tokens in by_text]
