"""From an encoder's vectors for tokens to vectors for words."""

from collections.abc import Sequence

import numpy as np

from rewards.meaning import Encoding, Vectors, unit
from rewards.text import WORD


def encoding_of(
    text: str, sentence: Vectors, tokens: Vectors, offsets: Sequence[tuple[int, int]]
) -> Encoding:
    """`tokens` is [tokens, width]. It may be padded, or cut short."""
    starts, ends = np.array(offsets[: len(tokens)]).reshape(-1, 2).T
    spans = np.array([match.span() for match in WORD.finditer(text)]).reshape(-1, 2)
    overlaps = (starts < spans[:, 1:]) & (ends > spans[:, :1])  # [words, tokens]
    words = overlaps.astype(np.float32) @ tokens[: len(starts)]
    return Encoding(unit(sentence), unit(words).astype(np.float16))
