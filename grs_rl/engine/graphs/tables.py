"""The parts of a model that the engine reads outside its graphs."""

from pathlib import Path

import numpy as np
from torch import Tensor

from grs_rl.models.loading import Tokenizer


def save_words(folder: Path, tokenizer: Tokenizer, vectors: Tensor) -> None:
    (folder / "tokenizer.json").write_text(tokenizer.backend_tokenizer.to_str(), "utf-8")
    np.save(folder / "words.npy", vectors.half().numpy())
