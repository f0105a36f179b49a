"""Examples to learn from, and those held out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

Example = tuple[str, Any]
"""An input text and its target: a label, a text, or None where the text is its own target."""


@dataclass(frozen=True)
class Dataset:
    train: Sequence[Example]
    held_out: Sequence[Example]

    @classmethod
    def holding_out(cls, examples: Sequence[Example], most: int = 1000) -> "Dataset":
        """Hold out a tenth of already shuffled examples."""
        count = min(most, len(examples) // 10)
        return cls(examples[count:], examples[:count])
