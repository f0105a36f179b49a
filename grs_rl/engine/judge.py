"""The judge in int8. `models.judge` says how its tokens' odds make an edit's risk."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from tokenizers import Encoding

from grs_rl.config.hardware import Hardware
from grs_rl.engine.conversions import converted, suits_engine
from grs_rl.engine.running import Converted, in_parallel
from grs_rl.models.checkpoints import Checkpoint
from grs_rl.models.judging import check_is_judge, tokens_of_edits, with_risks
from rewards.edits import Revision

_BATCH_SIZE = 4


def engine_judge(checkpoint: Checkpoint, hardware: Hardware) -> "EngineJudge | None":
    """None where the judge has to run in torch."""
    check_is_judge(checkpoint)
    folder = converted(checkpoint, "deberta") if suits_engine(hardware) else None
    return EngineJudge(folder) if folder else None


class EngineJudge:
    def __init__(self, folder: Path) -> None:
        self._folder, self._model = folder, Converted(folder, "judge")
        [self._graph] = self._model.graphs

    def __reduce__(self) -> tuple[type, tuple[Path]]:
        """ONNX Runtime's sessions cannot be pickled, so a copy opens its own."""
        return EngineJudge, (self._folder,)

    def __call__(self, revisions: Sequence[Revision]) -> list[Revision | None]:
        limit = self._model.facts["max_tokens"]
        return with_risks(revisions, self._risks, self._lengths, limit, _BATCH_SIZE, in_parallel)

    def _lengths(self, revisions: list[Revision]) -> list[int]:
        return [len(self._pair(revision)) for revision in revisions]

    def _risks(self, revisions: list[Revision]) -> list[float]:
        pairs = list(map(self._pair, revisions))
        [logits] = self._graph.run(None, self._model.packed([pair.ids for pair in pairs]))
        by_pair = np.split(np.exp(logits, dtype=float), np.cumsum(list(map(len, pairs)))[:-1])
        odds = (
            own[members].sum().item()
            for revision, pair, own in zip(revisions, pairs, by_pair, strict=True)
            for members in tokens_of_edits(revision, pair.offsets, pair.sequence_ids)
        )
        return [each / (1 + each) for each in odds]

    def _pair(self, revision: Revision) -> Encoding:
        return self._model.tokenizer.encode(revision.source, revision.text)
