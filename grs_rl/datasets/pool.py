"""The sentences that teachers work on: Wikipedia, law, medicine, and model-written letters."""

import math
import random

from grs_rl.datasets import rounds

SHARES = {"wikipedia": 0.36, "letters": 0.26, "notices": 0.12, "medicine": 0.16, "law": 0.1}
"""Of a reader's attention, and so of the weight that a domain's vocabulary has."""

_MOST_SENTENCES = {"wikipedia": 36_000, "medicine": 12_000}
_MOST_WORDS = 34


def pool() -> dict[str, str]:
    """Each sentence that may be trained on, with its domain. Always in the same order."""
    found: dict[str, str] = {}
    for domain in SHARES:
        usable = [
            sentence
            for sentence in rounds.sentences_of(domain)
            if rounds.part_of(sentence) == "train" and len(sentence.split()) <= _MOST_WORDS
        ]
        random.Random(domain).shuffle(usable)
        found |= dict.fromkeys(usable[: _MOST_SENTENCES.get(domain)], domain)
    return found


def in_shares(count: int) -> list[str]:
    """Each domain's share of `count` sentences, or all that it has."""
    found = pool()
    return [
        sentence
        for domain, share in SHARES.items()
        for sentence in [s for s in found if found[s] == domain][: math.ceil(share * count)]
    ]
