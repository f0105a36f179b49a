"""Rewrite texts with a decoder-only model, which is asked to in words."""

from collections.abc import Sequence
from typing import Any

from transformers import GenerationConfig

from grs_rl.config.systems import Generator
from grs_rl.generation.decoding import same_draws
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
        return self._generate(texts, beams, num_beams=beams)

    def samples(self, texts: Sequence[str], count: int) -> list[list[str]]:
        with same_draws(self._model.device):
            return self._generate(texts, count, do_sample=True, temperature=self._temperature)

    def _generate(self, texts: Sequence[str], count: int, **options: Any) -> list[list[str]]:
        tokenizer = self._tokenizer

        def run(batch: list[str]) -> list[list[str]]:
            inputs = tokenizer(
                [prompt(tokenizer, text) for text in batch],
                padding=True,
                padding_side="left",
                add_special_tokens=False,
                return_tensors="pt",
            ).to(self._model.device)
            room = max(map(self._length, batch)) * 3 // 2 + 8
            written = self._model.generate(
                **inputs, max_new_tokens=room, num_return_sequences=count, **options
            )[:, inputs.input_ids.shape[1] :]
            return [
                [
                    answer(tokenizer.decode(ids, skip_special_tokens=True))
                    for ids in group.tolist()
                    if tokenizer.eos_token_id in ids
                ]
                for group in written.split(count)
            ]

        return map_batched(run, texts, max(1, self._batch_size // count))

    def _length(self, text: str) -> int:
        return len(self._tokenizer(text, verbose=False).input_ids)
