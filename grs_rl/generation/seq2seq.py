"""An encoder-decoder model as a generator."""

from collections.abc import Sequence

import numpy as np
from torch import Tensor

from grs_rl.generation.beams import Indices
from grs_rl.generation.forest import Forest, bart_states
from grs_rl.generation.generator import Encoded, Generator, Scored, Stepper
from grs_rl.generation.limits import length_limit
from grs_rl.generation.steps import BartStepper, StockStepper
from grs_rl.models.loading import Model, Tokenizer


class Seq2Seq(Generator):
    def __init__(
        self, model: Model, tokenizer: Tokenizer, temperature: float = 1.0, prefix: str = ""
    ) -> None:
        super().__init__(model, tokenizer, temperature)
        self._prefix, self._is_bart = prefix, model.config.model_type == "bart"
        empty: list[int] = tokenizer(text_target="").input_ids
        start = getattr(model.config, "decoder_start_token_id", None)
        self.prompt = [tokenizer.pad_token_id if start is None else start]
        """Forced tokens, which are no actions: T5's start, or BART's EOS and then BOS."""
        self.prompt += empty[: empty.index(self.eos)] if self.eos in empty else []

    def source_ids(self, texts: Sequence[str]) -> list[list[int]]:
        inputs = [self._prefix + text for text in texts]
        ids: list[list[int]] = self.tokenizer(inputs, verbose=False).input_ids if texts else []
        return ids

    def target_ids(self, text: str) -> list[int]:
        return [*self.tokenizer(text_target=text, add_special_tokens=False).input_ids, self.eos]

    def encode(self, texts: Sequence[str]) -> Encoded:
        ids, mask = self.pad(self.source_ids(texts))
        states = self.model.get_encoder()(input_ids=ids, attention_mask=mask).last_hidden_state
        return Encoded(states, mask)

    def limits(self, source: Encoded) -> Indices:
        room = self.max_tokens - len(self.prompt)
        return np.array([length_limit(length, room) for length in source.mask.sum(-1).tolist()])

    def begin(self, source: Encoded, width: int, longest: int) -> tuple[Stepper, Tensor]:
        decoder = self.model.get_decoder()
        stepper: Stepper = (
            BartStepper(decoder, source, width, len(self.prompt) + longest)
            if self._is_bart
            else StockStepper(decoder, source)
        )
        rows = np.arange(len(source.mask))
        *_, states = (stepper.advance(rows, np.full_like(rows, token)) for token in self.prompt)
        return stepper, states

    def logits(self, states: Tensor) -> Tensor:
        config = self.model.config
        if getattr(config, "scale_decoder_outputs", False):
            states = states * config.d_model**-0.5
        logits: Tensor = self.model.get_output_embeddings()(states).float()
        if (bias := getattr(self.model, "final_logits_bias", None)) is not None:
            logits += bias[0]
        return logits

    def score(self, source: Encoded, targets: Sequence[Sequence[int]]) -> Scored:
        """Teacher forcing. Only real tokens are projected to the vocabulary."""
        tokens, mask = self.pad(targets)
        inputs, _ = self.pad([[*self.prompt, *target[:-1]] for target in targets])
        memory = {"encoder_hidden_states": source.states, "encoder_attention_mask": source.mask}
        output = self.model.get_decoder()(input_ids=inputs, use_cache=False, **memory)
        states = output.last_hidden_state[:, len(self.prompt) - 1 :]
        chosen = self.distribution(states[mask]).gather(-1, tokens[mask][:, None])[:, 0]
        return Scored(chosen.new_zeros(mask.shape).masked_scatter(mask, chosen), mask, states)

    def score_siblings(
        self, source: Encoded, owners: list[int], targets: Sequence[Sequence[int]]
    ) -> Scored:
        if not self._is_bart:
            return self.score(source[owners], targets)
        forest = Forest(owners, [[*self.prompt, *target[:-1]] for target in targets])
        states = bart_states(self.model.get_decoder(), forest, source.states, source.mask)
        paths = [path[len(self.prompt) - 1 :] for path in forest.paths]
        return self._scored_at(states, paths, targets)
