"""SARI (Xu et al., 2016), computed as EASSE does.

Each sentence is reduced to counts that add up over a corpus, which makes resampling cheap.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

from rewards.text import ngrams

ORDERS = (1, 2, 3, 4)
Grams = Counter[tuple[str, ...]]

_tokenize = Tokenizer13a()  # type: ignore[no-untyped-call]


def tokens(text: str) -> list[str]:
    return str(_tokenize(text.lower())).split()


class SariCounter:
    """One source and its references, ready to be compared with any number of outputs."""

    def __init__(self, source: str, references: Sequence[str]) -> None:
        self._weight = len(references)
        self._source = [_grams([source], n, self._weight) for n in ORDERS]
        self._gold = [_grams(references, n) for n in ORDERS]

    def __call__(self, output: str) -> list[list[tuple[int, int, int]]]:
        """[order, operation (add, keep, delete), (correct, by the system, by the references)]"""
        counts = []
        for n, source, gold in zip(ORDERS, self._source, self._gold, strict=True):
            system = _grams([output], n, self._weight)
            added, gold_added = system.keys() - source.keys(), gold.keys() - source.keys()
            add = (len(added & gold_added), len(added), len(gold_added))
            keep = _overlap(source & system, source & gold)
            counts.append([add, keep, _overlap(source - system, source - gold)])
        return counts


def sari_parts(counts: NDArray[np.floating]) -> NDArray[np.floating]:
    """Add, keep and delete F1 in percent: [..., order, operation, 3] -> [..., operation]."""
    correct, system, gold = np.moveaxis(counts, -1, 0)
    f1: NDArray[np.floating] = 2 * correct / np.maximum(system + gold, 1)
    parts: NDArray[np.floating] = 100 * f1.mean(axis=-2)
    return parts


def _grams(texts: Sequence[str], n: int, weight: int = 1) -> Grams:
    return Counter([gram for text in texts for gram in ngrams(tokens(text), n)] * weight)


def _overlap(system: Grams, gold: Grams) -> tuple[int, int, int]:
    return (system & gold).total(), system.total(), gold.total()
