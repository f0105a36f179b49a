"""A model as a distribution over rewrites, whichever family it is of.

Sampling, beam search and scoring all get their probabilities from `Generator.distribution`, so none
of a checkpoint's own generation settings can make them differ.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import torch
from torch import Tensor

from grs_rl.generation.beams import Indices
from grs_rl.models.loading import Model, Tokenizer, max_positions


@dataclass(frozen=True)
class Encoded:
    """Sources as a decoder reads them, right-padded."""

    states: Tensor
    """An encoder's states, [rows, length, width], or else a prompt's tokens, [rows, length]."""
    mask: Tensor
    """[rows, length]"""

    def __getitem__(self, rows: list[int]) -> "Encoded":
        return Encoded(self.states[rows], self.mask[rows])


@dataclass(frozen=True)
class Scored:
    """Everything about given targets, right-padded with zeros to [rows, target length]."""

    log_probs: Tensor
    mask: Tensor
    states: Tensor
    """The decoder's state before each token, with a last dimension of the model's width."""


class Stepper(Protocol):
    """It starts with one row for each source."""

    def advance(self, rows: Indices, tokens: Indices) -> Tensor:
        """Go on with only `rows`, which may repeat, each followed by its token: [rows, width]."""


class Generator(ABC):
    def __init__(self, model: Model, tokenizer: Tokenizer, temperature: float) -> None:
        self.model, self.tokenizer, self.temperature = model, tokenizer, temperature
        self.eos: int = tokenizer.eos_token_id
        self.max_tokens = max_positions(model, tokenizer)
        """Of a source."""

    @abstractmethod
    def source_ids(self, texts: Sequence[str]) -> list[list[int]]:
        """The tokens that count against `max_tokens`."""

    @abstractmethod
    def encode(self, texts: Sequence[str]) -> Encoded: ...

    @abstractmethod
    def limits(self, source: Encoded) -> Indices:
        """The most tokens of each source's rewrite."""

    @abstractmethod
    def begin(self, source: Encoded, width: int, longest: int) -> tuple[Stepper, Tensor]:
        """A stepper for up to `width` rows a source, and its states before the first token."""

    @abstractmethod
    def logits(self, states: Tensor) -> Tensor:
        """[rows, width] -> [rows, vocabulary], in fp32."""

    @abstractmethod
    def score_siblings(
        self, source: Encoded, owners: list[int], targets: Sequence[Sequence[int]]
    ) -> Scored:
        """Teacher forcing with dropout off. `owners` has each target's row of `source`."""

    @property
    def device(self) -> torch.device:
        device: torch.device = self.model.device
        return device

    def distribution(self, states: Tensor) -> Tensor:
        """Log-probabilities of the next token, [rows, vocabulary]."""
        logits = self.logits(states)
        return (logits if self.temperature == 1 else logits / self.temperature).log_softmax(-1)

    def text(self, tokens: Sequence[int]) -> str:
        decoded = self.tokenizer.decode(
            list(tokens), skip_special_tokens=True, clean_up_tokenization_spaces=False
        )
        return " ".join(decoded.split())

    def pad(
        self, rows: Sequence[Sequence[int]], filler: int | None = None
    ) -> tuple[Tensor, Tensor]:
        """Right-padded ids and their mask, each [rows, longest]."""
        longest = max(map(len, rows))
        filler = self.tokenizer.pad_token_id if filler is None else filler
        ids = [[*row, *[filler] * (longest - len(row))] for row in rows]
        lengths = torch.tensor([len(row) for row in rows], device=self.device)
        mask = torch.arange(longest, device=self.device) < lengths[:, None]
        return torch.tensor(ids, device=self.device), mask

    def _scored_at(
        self, states: Tensor, paths: Sequence[Sequence[int]], targets: Sequence[Sequence[int]]
    ) -> Scored:
        """`paths` has the row of `states` before each token. Each row is projected only once."""
        tokens, mask = self.pad(targets)
        used, nodes = self.pad(paths, filler=paths[0][0])[0].unique(return_inverse=True)
        # The gradient of plain indexing would be summed in any order, and spoil an exact resume.
        states = states.index_select(0, used)
        log_probs = self.distribution(states)
        places = (nodes * log_probs.shape[-1] + tokens).flatten()
        chosen = log_probs.flatten().index_select(0, places).view_as(mask)
        return Scored(chosen.where(mask, 0.0), mask, torch.nn.functional.embedding(nodes, states))
