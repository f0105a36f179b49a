"""Rewrite texts with a decoder-only model, which is asked to in words."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import torch
from torch import Tensor
from transformers import GenerationConfig

from grs_rl.config.systems import Generator
from grs_rl.generation.decoding import OwnDraws
from grs_rl.generation.limits import length_limit
from grs_rl.models.batching import map_batched
from grs_rl.models.checkpoints import resolve
from grs_rl.models.loading import Tokenizer, load_merged, load_tokenizer
from grs_rl.models.runtime import Runtime

_REQUEST = "Rewrite this sentence in simpler words. Keep its meaning.\n\n{text}"


def prompt(tokenizer: Tokenizer, text: str) -> str:
    """The same words in training and in use, in the model's chat format if it has one."""
    request = _REQUEST.format(text=text)
    if tokenizer.chat_template is None:
        return f"{request}\n\nSimpler:"
    turns = [{"role": "user", "content": request}]
    return str(tokenizer.apply_chat_template(turns, tokenize=False, add_generation_prompt=True))


def answer(completion: str) -> str:
    return " ".join(completion.split())


class ChatRewriter:
    def __init__(self, config: Generator, runtime: Runtime) -> None:
        checkpoint = resolve(config.model, config.tokenizer)
        self._tokenizer = load_tokenizer(checkpoint, reads_markup=True)
        self._model = runtime.for_inference(load_merged(checkpoint, "CausalLM"))
        self._model.generation_config = GenerationConfig(
            eos_token_id=self._tokenizer.eos_token_id, pad_token_id=self._tokenizer.pad_token_id
        )
        self._temperature = config.temperature
        self._batch_size, self.max_tokens = config.batch_size, config.max_tokens

    def fits(self, texts: Sequence[str]) -> list[bool]:
        return [self._length(text) <= self.max_tokens for text in texts]

    def best(self, texts: Sequence[str], beams: int) -> list[list[str]]:
        search = partial(self._generate, num_beams=beams, num_return_sequences=beams)
        return map_batched(search, texts, max(1, self._batch_size // beams))

    def samples(self, texts: Sequence[str], count: int) -> list[list[str]]:
        def draw(batch: list[str]) -> list[list[str]]:
            own = OwnDraws(batch, count)

            def only_the_drawn(_: Tensor, logits: Tensor) -> Tensor:
                rows = torch.arange(len(logits), device=logits.device)
                drawn = own((logits / self._temperature).softmax(-1), rows, rows)
                return torch.full_like(logits, -torch.inf).scatter(1, drawn[:, None], 0.0)

            return self._generate(batch, count, logits_processor=[only_the_drawn])

        return map_batched(draw, texts, max(1, self._batch_size // count))

    def _generate(self, batch: list[str], copies: int = 1, **options: Any) -> list[list[str]]:
        """Each text's rewrites that end within its own limit, whatever room its batch gave."""
        tokenizer = self._tokenizer
        inputs = tokenizer(
            [prompt(tokenizer, text) for text in batch for _ in range(copies)],
            padding=True,
            padding_side="left",
            add_special_tokens=False,
            return_tensors="pt",
        ).to(self._model.device)
        limits = [length_limit(self._length(text)) for text in batch]
        written = self._model.generate(**inputs, max_new_tokens=max(limits), **options)
        groups = written[:, inputs.input_ids.shape[1] :].chunk(len(batch))
        return [
            [
                answer(tokenizer.decode(ids, skip_special_tokens=True))
                for ids in group[:, :limit].tolist()
                if tokenizer.eos_token_id in ids
            ]
            for group, limit in zip(groups, limits, strict=True)
        ]

    def _length(self, text: str) -> int:
        return len(self._tokenizer(text, verbose=False).input_ids)
