"""SARI (Xu et al., 2016), computed as EASSE does.

Each sentence is reduced to counts that add up over a corpus, which makes resampling cheap.

Text is lower-cased and 13a-tokenised, and all three operations are scored by F1.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from operator import sub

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
        """A blank is no reference. The others share its votes, so all sentences weigh alike."""
        given, references = len(references), list(filter(str.strip, references))
        self._weight, self._scale = len(references), given / max(1, len(references))
        self._orders = []
        for n in ORDERS:
            before, gold = _grams([source], n), _grams(references, n)
            self._orders.append((before, gold, gold.keys() - before.keys()))

    def __call__(self, output: str) -> list[list[tuple[float, ...]]]:
        """[order, operation (add, keep, delete), (correct, by the system, by the references)]"""
        counts: list[list[tuple[float, ...]]] = []
        for n, (before, gold, to_add) in zip(ORDERS, self._orders, strict=True):
            after = _grams([output], n)
            added = after.keys() - before.keys()
            # For each of the source's n-grams, with one vote for each reference:
            present = [self._weight * count for count in before.values()]
            kept = list(map(min, present, (self._weight * after.get(gram, 0) for gram in before)))
            to_keep = list(map(min, present, (gold.get(gram, 0) for gram in before)))
            deleted, to_delete = (list(map(sub, present, part)) for part in (kept, to_keep))
            add = (len(added & to_add), len(added), len(to_add))
            counts.append([add, self._overlap(kept, to_keep), self._overlap(deleted, to_delete)])
        return counts

    def _overlap(self, system: Sequence[int], gold: Sequence[int]) -> tuple[float, ...]:
        return tuple(self._scale * sum(each) for each in (map(min, system, gold), system, gold))


def sari_parts(counts: NDArray[np.floating]) -> NDArray[np.floating]:
    """Add, keep and delete F1 in percent: [..., order, operation, 3] -> [..., operation]."""
    correct, system, gold = np.moveaxis(counts, -1, 0)
    f1: NDArray[np.floating] = 2 * correct / np.maximum(system + gold, 1)
    parts: NDArray[np.floating] = 100 * f1.mean(axis=-2)
    return parts


def _grams(texts: Sequence[str], n: int) -> Grams:
    return Counter(chain.from_iterable(_ngrams_of(text, n) for text in texts))


@lru_cache(maxsize=32_768)
def _ngrams_of(text: str, n: int) -> list[tuple[str, ...]]:
    return ngrams(tokens(text), n)
