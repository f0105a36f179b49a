"""An encoder-decoder model as a distribution over rewrites.

Sampling, beam search and scoring all get their probabilities from `Seq2Seq.distribution`, so none
of a checkpoint's own generation settings can make them differ.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor

from grs_rl.generation.forest import Forest, bart_states
from grs_rl.models.loading import Model, Tokenizer, max_positions


@dataclass(frozen=True)
class Encoded:
    states: Tensor
    """[rows, source length, width]"""
    mask: Tensor
    """[rows, source length]"""

    def __getitem__(self, rows: list[int]) -> "Encoded":
        return Encoded(self.states[rows], self.mask[rows])


@dataclass(frozen=True)
class Scored:
    """Everything about given targets, right-padded with zeros to [rows, target length]."""

    log_probs: Tensor
    mask: Tensor
    states: Tensor
    """The decoder's state before each token, with a last dimension of the model's width."""


class Seq2Seq:
    def __init__(
        self, model: Model, tokenizer: Tokenizer, temperature: float = 1.0, prefix: str = ""
    ) -> None:
        self.model, self.tokenizer, self.temperature = model, tokenizer, temperature
        self._prefix = prefix
        self.eos: int = tokenizer.eos_token_id
        self.max_tokens = max_positions(model, tokenizer)
        empty: list[int] = tokenizer(text_target="").input_ids
        start = getattr(model.config, "decoder_start_token_id", None)
        self.prompt = [tokenizer.pad_token_id if start is None else start]
        """Forced tokens, which are no actions: T5's start, or BART's EOS and then BOS."""
        self.prompt += empty[: empty.index(self.eos)] if self.eos in empty else []

    @property
    def device(self) -> torch.device:
        device: torch.device = self.model.device
        return device

    def source_ids(self, texts: Sequence[str]) -> list[list[int]]:
        inputs = [self._prefix + text for text in texts]
        ids: list[list[int]] = self.tokenizer(inputs, verbose=False).input_ids if texts else []
        return ids

    def target_ids(self, text: str) -> list[int]:
        return [*self.tokenizer(text_target=text, add_special_tokens=False).input_ids, self.eos]

    def text(self, tokens: Sequence[int]) -> str:
        decoded = self.tokenizer.decode(
            list(tokens), skip_special_tokens=True, clean_up_tokenization_spaces=False
        )
        return " ".join(decoded.split())

    def encode(self, texts: Sequence[str]) -> Encoded:
        ids, mask = self.pad(self.source_ids(texts))
        states = self.model.get_encoder()(input_ids=ids, attention_mask=mask).last_hidden_state
        return Encoded(states, mask)

    def decode(self, source: Encoded, tokens: Tensor, **caching: Any) -> Any:
        return self.model.get_decoder()(
            input_ids=tokens,
            encoder_hidden_states=source.states,
            encoder_attention_mask=source.mask,
            **caching,
        )

    def distribution(self, states: Tensor) -> Tensor:
        """Log-probabilities of the next token: [rows, width] -> [rows, vocabulary], in fp32."""
        config = self.model.config
        if getattr(config, "scale_decoder_outputs", False):
            states = states * config.d_model**-0.5
        logits: Tensor = self.model.get_output_embeddings()(states).float()
        if (bias := getattr(self.model, "final_logits_bias", None)) is not None:
            logits += bias[0]
        return (logits if self.temperature == 1 else logits / self.temperature).log_softmax(-1)

    def score(self, source: Encoded, targets: Sequence[Sequence[int]]) -> Scored:
        """Teacher forcing. Only real tokens are projected to the vocabulary."""
        tokens, mask = self.pad(targets)
        inputs, _ = self.pad([[*self.prompt, *target[:-1]] for target in targets])
        states = self.decode(source, inputs, use_cache=False).last_hidden_state
        states = states[:, len(self.prompt) - 1 :]
        chosen = self.distribution(states[mask]).gather(-1, tokens[mask][:, None])[:, 0]
        return Scored(chosen.new_zeros(mask.shape).masked_scatter(mask, chosen), mask, states)

    def score_siblings(
        self, source: Encoded, owners: list[int], targets: Sequence[Sequence[int]]
    ) -> Scored:
        """`score` with dropout off, for targets that share rows of `source`, and so work."""
        if self.model.config.model_type != "bart":
            return self.score(source[owners], targets)
        forest = Forest(owners, [[*self.prompt, *target[:-1]] for target in targets])
        states = bart_states(self.model.get_decoder(), forest, source.states, source.mask)
        log_probs = self.distribution(states)
        tokens, mask = self.pad(targets)
        nodes, _ = self.pad([path[len(self.prompt) - 1 :] for path in forest.paths], filler=0)
        places = (nodes * log_probs.shape[-1] + tokens).flatten()
        chosen = log_probs.flatten().index_select(0, places).view_as(mask)
        return Scored(chosen.where(mask, 0.0), mask, torch.nn.functional.embedding(nodes, states))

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
