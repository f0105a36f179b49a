"""The metrics that need no model.

A copy has its source's tokens, and a split has more sentences than its source.
"""

from collections.abc import Callable, Sequence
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

Counts = Sequence[Sequence[int]]


def is_copy(source: str, output: str) -> bool:
    """They differ at most in letter case and spacing."""
    return tokens(source) == tokens(output)


class Evaluator:
    """A test set, prepared once for any number of systems."""

    def __init__(self, test_set: TestSet, bleu: bool = True) -> None:
        self._set = test_set
        self._sources, *references = map(self._as_scored, (test_set.sources, *test_set.references))
        self._references = references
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
        if self._bleu:
            metrics["bleu"] = self._bleu.corpus_score(self._as_scored(outputs), None).score
        metrics["fkgl"] = fkgl(*map(sum, zip(*self._fkgl_counts(outputs), strict=True)))
        return metrics | {key: fmean(values) for key, values in self.surface(outputs).items()}

    def surface(self, outputs: Sequence[str]) -> dict[str, list[float]]:
        """The measures that are means, for each sentence."""
        written, scored = zip(self._set.sources, outputs, strict=True), self._as_scored(outputs)
        return {
            "length": [len(output.split()) for output in scored],
            "copy_rate": list(map(is_copy, self._sources, scored)),
            "split_rate": [len(sentences(new)) > len(sentences(old)) for old, new in written],
        }

    def counted(self, key: str, outputs: Sequence[str]) -> tuple[Counts, Callable[..., float]]:
        """For "fkgl" or "bleu": each sentence's counts, and what scores their sums."""
        if key == "fkgl":
            return self._fkgl_counts(outputs), fkgl
        bleu = BLEU(lowercase=True, force=True, effective_order=True)
        scores = (
            bleu.sentence_score(output, list(filter(str.strip, own)))
            for output, *own in zip(self._as_scored(outputs), *self._references, strict=True)
        )
        return [(s.sys_len, s.ref_len, *s.counts, *s.totals) for s in scores], _bleu_of

    def _fkgl_counts(self, outputs: Sequence[str]) -> Counts:
        pairs = zip(self._sources, self._as_scored(outputs), strict=True)
        return [fkgl_counts(source, output) for source, output in pairs]


def _bleu_of(*sums: float) -> float:
    length, reference_length, *grams = map(int, sums)
    return BLEU.compute_bleu(grams[:4], grams[4:], length, reference_length, "exp").score
