"""Edit-Unsup-TS's fluency: a language model's score, less what word rarity alone explains."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rewards.rarity import Rarity
from rewards.text import tokens


def slor(log_probability: float, unigram_log_probabilities: Sequence[float]) -> float:
    """The syntactic log-odds ratio of a text, for each of its tokens."""
    return (log_probability - sum(unigram_log_probabilities)) / len(unigram_log_probabilities)


@dataclass(frozen=True)
class Fluency:
    """exp(SLOR), which is positive and so can be a factor."""

    log_probability: Callable[[Sequence[str]], Sequence[float]]
    rarity: Rarity

    def __call__(self, sources: Sequence[str], candidates: Sequence[str]) -> list[float]:
        unigrams = ([self.rarity.log_probability(t) for t in tokens(text)] for text in candidates)
        return [
            math.exp(slor(whole, each)) if each else 0.0
            for whole, each in zip(self.log_probability(candidates), unigrams, strict=True)
        ]
