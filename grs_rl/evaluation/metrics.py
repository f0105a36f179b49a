"""The metrics that need no model."""

from collections.abc import Sequence
from importlib.metadata import version
from statistics import fmean
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sacrebleu.metrics.bleu import BLEU

from grs_rl.data.benchmarks import TestSet
from grs_rl.evaluation.fkgl import fkgl, fkgl_counts
from grs_rl.evaluation.sari import SariCounter, sari_parts, tokens
from grs_rl.evaluation.treebank import tokenised
from rewards.text import sentences


def is_copy(source: str, output: str) -> bool:
    """They differ at most in letter case and spacing."""
    return tokens(source) == tokens(output)


class Evaluator:
    """A test set, prepared once for any number of systems."""

    def __init__(self, test_set: TestSet, bleu: bool = True) -> None:
        self._set = test_set
        self._sources, *references = map(self._as_scored, (test_set.sources, *test_set.references))
        self._counters = [
            SariCounter(source, own)
            for source, *own in zip(self._sources, *references, strict=True)
        ]
        self._bleu = None
        if bleu and references:
            present: Any = [[text if text.strip() else None for text in own] for own in references]
            self._bleu = BLEU(lowercase=True, force=True, references=present)

    def _as_scored(self, texts: Sequence[str]) -> Sequence[str]:
        return list(map(tokenised, texts)) if self._set.is_tokenised else texts

    @property
    def signature(self) -> str:
        tokeniser = "ptb+13a" if self._set.is_tokenised else "13a"
        return (
            f"set:{self._set.name}|n:{len(self._set.sources)}|refs:{len(self._set.references)}"
            f"|case:lc|tok:{tokeniser}|sari:easse|grs-rl:{version('grs-rl')}"
        )

    def sari_counts(self, outputs: Sequence[str]) -> NDArray[np.floating]:
        """[sentences, order, operation, 3]"""
        pairs = zip(self._counters, self._as_scored(outputs), strict=True)
        return np.array([count(output) for count, output in pairs], dtype=np.float64)

    def __call__(
        self, outputs: Sequence[str], sari_counts: NDArray[np.floating] | None = None
    ) -> dict[str, float]:
        """SARI and BLEU, if there are references, and then the surface measures."""
        metrics = {}
        if self._set.references:
            summed = (self.sari_counts(outputs) if sari_counts is None else sari_counts).sum(axis=0)
            add, keep, delete = map(float, sari_parts(summed))
            metrics = {
                "sari": (add + keep + delete) / 3,
                "add": add,
                "keep": keep,
                "delete": delete,
            }
        written = zip(self._set.sources, outputs, strict=True)
        outputs = self._as_scored(outputs)
        if self._bleu:
            metrics["bleu"] = self._bleu.corpus_score(outputs, None).score
        pairs = list(zip(self._sources, outputs, strict=True))
        counts = [fkgl_counts(source, output) for source, output in pairs]
        return metrics | {
            "fkgl": fkgl(*map(sum, zip(*counts, strict=True))),
            "length": fmean(len(output.split()) for output in outputs),
            "copy_rate": fmean(is_copy(*pair) for pair in pairs),
            "split_rate": fmean(len(sentences(new)) > len(sentences(old)) for old, new in written),
        }
