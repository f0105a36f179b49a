"""A RoBERTa classifier in int8, which answers as `models.classifier` does."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tokenizers import Encoding

from grs_rl.engine.running import Converted, in_parallel
from grs_rl.models.batching import map_batched
from grs_rl.models.labels import label_index
from search.detectors import Attended

_BATCH_SIZE = 8


class EngineClassifier:
    def __init__(self, folder: Path, name: str, label: int | str) -> None:
        self._model, self._arguments = Converted(folder, "classifier"), (folder, name, label)
        self._label = label_index(self._model.facts["labels"], label, name)
        [self._graph], self.layers = self._model.graphs, int(self._model.facts["layers"])
        self._model.tokenizer.enable_truncation(self._model.facts["max_tokens"])

    def __reduce__(self) -> tuple[type, tuple[Path, str, int | str]]:
        return EngineClassifier, self._arguments

    def __call__(self, texts: Sequence[str] | Sequence[tuple[str, str]]) -> list[float]:
        rows = self._read(self._encode(texts), "probabilities")
        return [row[self._label].item() for row in rows]

    def attention(self, texts: Sequence[str], layer: int) -> list[Attended]:
        encodings = self._encode(texts)
        rows = self._read(encodings, f"attention{layer}")
        return [
            [(*span, weight) for span, weight in zip(encoding.offsets, row.tolist(), strict=False)]
            for encoding, row in zip(encodings, rows, strict=True)
        ]

    def _encode(self, texts: Sequence[str | tuple[str, str]]) -> list[Encoding]:
        encode = self._model.tokenizer.encode
        return [encode(text) if isinstance(text, str) else encode(*text) for text in texts]

    def _read(self, encodings: list[Encoding], output: str) -> list[Any]:
        def run(batch: list[Encoding]) -> list[Any]:
            [found] = self._graph.run([output], self._model.placed([row.ids for row in batch]))
            return list(found)

        return map_batched(run, encodings, _BATCH_SIZE, apply=in_parallel)
