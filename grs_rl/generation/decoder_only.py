"""A decoder-only model as a generator. It is asked to rewrite in words."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor

from grs_rl.errors import UsageError
from grs_rl.generation.beams import Indices
from grs_rl.generation.forest import Forest
from grs_rl.generation.generator import Encoded, Generator, Scored, Stepper
from grs_rl.generation.limits import length_limit
from grs_rl.generation.steps import on
from grs_rl.models.loading import Model, Tokenizer
from grs_rl.models.traits import PROMPT, TEXT

_ANSWER = "ANSWER"


class DecoderOnly(Generator):
    def __init__(
        self, model: Model, tokenizer: Tokenizer, temperature: float = 1.0, prompt: str = PROMPT
    ) -> None:
        super().__init__(model, tokenizer, temperature)
        self._prompt, self.eos = prompt, _end_of_turn(tokenizer)
        self._overhead = len(self._tokens([self.request("")])[0])
        self._room = self.max_tokens - self._overhead
        self.max_tokens = self._room // 2  # The rewrite needs the other half.
        self._check_head()

    def request(self, text: str) -> str:
        """The same words in training and in use, in the model's chat format if it has one."""
        words = self._prompt.replace(TEXT, text)
        if self.tokenizer.chat_template is None:
            return f"{words}\n\nSimpler:"
        return _chat(self.tokenizer, words, add_generation_prompt=True)

    def source_ids(self, texts: Sequence[str]) -> list[list[int]]:
        return self._tokens(texts)

    def encode(self, texts: Sequence[str]) -> Encoded:
        return Encoded(*self.pad(self._tokens([self.request(text) for text in texts])))

    def limits(self, source: Encoded) -> Indices:
        lengths = (source.mask.sum(-1) - self._overhead).tolist()
        return np.array([length_limit(length, self._room - length) for length in lengths])

    def begin(self, source: Encoded, width: int, longest: int) -> tuple[Stepper, Tensor]:
        order = source.mask.argsort(dim=-1, stable=True)  # The padding moves to the left.
        stepper = _Stepper(self.model.get_decoder(), source.mask.gather(-1, order))
        return stepper, stepper.read(source.states.gather(-1, order))

    def logits(self, states: Tensor) -> Tensor:
        logits: Tensor = self.model.get_output_embeddings()(states).float()
        cap = getattr(self.model.config, "final_logit_softcapping", None)
        return cap * torch.tanh(logits / cap) if cap else logits

    def score_siblings(
        self, source: Encoded, owners: list[int], targets: Sequence[Sequence[int]]
    ) -> Scored:
        """A source's rewrites make one row, a tree in which their prompt stands only once."""
        prompts = [source.states[owner][source.mask[owner]].tolist() for owner in owners]
        rows = [[*prompt, *target[:-1]] for prompt, target in zip(prompts, targets, strict=True)]
        branches = _takes_any_mask(self.model)
        forest = Forest(owners if branches else range(len(rows)), rows)
        grid = np.zeros((2, forest.owners.max() + 1, forest.seats.max() + 1), np.int64)
        grid[:, forest.owners, forest.seats] = forest.tokens, forest.depths
        tokens, depths = on(self.device, grid)
        tree: dict[str, Tensor] = {}
        if branches:
            visible = forest.visible(len(tokens))[:, None].to(self.device, self.model.dtype)
            tree = {"position_ids": depths, "attention_mask": visible.log()}
        states = self.model.get_decoder()(tokens, use_cache=False, **tree).last_hidden_state
        places = forest.owners * tokens.shape[1] + forest.seats
        paths = [
            places[path[len(prompt) - 1 :]].tolist()
            for path, prompt in zip(forest.paths, prompts, strict=True)
        ]
        return self._scored_at(states.flatten(0, 1), paths, targets)

    def _tokens(self, texts: Sequence[str]) -> list[list[int]]:
        options = {"add_special_tokens": False, "verbose": False}
        return list(self.tokenizer(list(texts), **options).input_ids) if texts else []

    @torch.no_grad()
    def _check_head(self) -> None:
        """We project states to words ourselves, which must give what the model itself would."""
        tokens = self.encode([""]).states[:, :2]
        with torch.autocast(self.device.type, self.model.dtype, self.model.dtype != torch.float32):
            own = self.model(tokens, use_cache=True)
            states = self.model.get_decoder()(tokens).last_hidden_state
            agrees = torch.allclose(self.logits(states), own.logits.float(), rtol=0.05, atol=0.05)
        if not (agrees and getattr(own, "cache", None) is not None):
            raise UsageError(
                f"a {self.model.config.model_type} model scales its logits or keeps its past in a "
                "way that is not supported; choose one such as Llama, Qwen, Gemma or SmolLM2"
            )


class _Stepper:
    def __init__(self, decoder: Any, mask: Tensor) -> None:
        self._decoder, self._mask = decoder, mask
        self._cache: Any = None

    def advance(self, rows: Indices, tokens: Indices) -> Tensor:
        device = self._mask.device
        if not np.array_equal(rows, np.arange(len(self._mask))):
            self._cache.reorder_cache(on(device, rows))
        self._mask = torch.nn.functional.pad(self._mask[on(device, rows)], (0, 1), value=True)
        return self.read(on(device, tokens)[:, None])

    def read(self, tokens: Tensor) -> Tensor:
        """The states after the last of [rows, tokens], which the mask already covers."""
        positions = (self._mask.cumsum(-1) - 1).clamp(min=0)[:, -tokens.shape[1] :]
        output = self._decoder(
            tokens,
            attention_mask=self._mask,
            position_ids=positions,
            cache=self._cache,
            use_cache=True,
        )
        self._cache = output.cache
        states: Tensor = output.last_hidden_state[:, -1]
        return states


def _chat(tokenizer: Tokenizer, *turns: str, add_generation_prompt: bool = False) -> str:
    said = [{"role": r, "content": c} for r, c in zip(("user", "assistant"), turns, strict=False)]
    options = {"add_generation_prompt": add_generation_prompt, "enable_thinking": False}
    return str(tokenizer.apply_chat_template(said, tokenize=False, **options))


def _end_of_turn(tokenizer: Tokenizer) -> int:
    """A chat format may end an answer with another token than EOS, as Gemma's does."""
    after = _chat(tokenizer, "?", _ANSWER).partition(_ANSWER)[2] if tokenizer.chat_template else ""
    tokens = tokenizer(after, add_special_tokens=False).input_ids
    marks = (token for token in tokens if token in tokenizer.added_tokens_decoder)
    return int(next(marks, tokenizer.eos_token_id))


def _takes_any_mask(model: Model) -> bool:
    """Sliding windows, recurrent layers and ALiBi would read a tree as one long text."""
    kinds = set(getattr(model.config, "layer_types", None) or ()) - {"full_attention"}
    is_windowed = getattr(model.config, "sliding_window", None)
    return bool(model.is_backend_compatible() and not kinds and not is_windowed)
