"""Rewrite texts with a generator: the likeliest rewrites, with or without banned words."""

from collections.abc import Callable, Sequence

import torch

from grs_rl.config.systems import Decoding
from grs_rl.generation.beams import avoiding
from grs_rl.generation.decoding import OwnDraws, beam_search, sample
from grs_rl.generation.families import generator, task_of
from grs_rl.generation.generator import Generator
from grs_rl.models.batching import map_batched
from grs_rl.models.checkpoints import resolve
from grs_rl.models.loading import load_merged, load_tokenizer
from grs_rl.models.runtime import Runtime
from search.constraints import Ban


class Rewriter:
    def __init__(self, model: Generator, max_tokens: int = 128, batch_size: int = 128) -> None:
        """`batch_size` counts rows in the decoder, so a sentence takes one for each beam."""
        self._model, self._batch_size = model, batch_size
        self.max_tokens = min(max_tokens, model.max_tokens)

    @classmethod
    def load(cls, config: Decoding, runtime: Runtime) -> "Rewriter":
        checkpoint = resolve(config.model, config.tokenizer)
        task = task_of(checkpoint)
        traits = checkpoint.traits.asked(config.prefix, config.prompt, task)
        model = runtime.for_inference(load_merged(checkpoint, task))
        tokenizer = load_tokenizer(checkpoint, reads_markup=task == "CausalLM")
        loaded = generator(model, tokenizer, traits, config.temperature)
        return cls(loaded, config.max_tokens, config.batch_size)

    def fits(self, texts: Sequence[str]) -> list[bool]:
        return [len(ids) <= self.max_tokens for ids in self._model.source_ids(texts)]

    def best(self, texts: Sequence[str], beams: int, bans: Sequence[Ban] = ()) -> list[list[str]]:
        """Up to `beams` finished rewrites of each text, and none for a text that is too long."""
        model = self._model

        @torch.no_grad()
        def search(rows: list[int]) -> list[list[str]]:
            constraint = avoiding([bans[r] for r in rows], model.text, model.eos) if bans else None
            found = beam_search(model, model.encode([texts[r] for r in rows]), beams, constraint)
            return [list(dict.fromkeys(model.text(h.tokens) for h in row)) for row in found]

        return self._in_batches(search, texts, beams)

    def samples(self, texts: Sequence[str], count: int) -> list[list[str]]:
        """The finished ones of `count` draws for each text. A text always gets the same draws."""
        model = self._model

        @torch.no_grad()
        def draw(rows: list[int]) -> list[list[str]]:
            batch = [texts[row] for row in rows]
            own = OwnDraws(batch, count)
            drawn = [s.tokens for s in sample(model, model.encode(batch), count, own)]
            groups = (drawn[at : at + count] for at in range(0, len(drawn), count))
            return [[model.text(ids) for ids in group if ids[-1] == model.eos] for group in groups]

        return self._in_batches(draw, texts, count)

    def _in_batches(
        self, write: Callable[[list[int]], list[list[str]]], texts: Sequence[str], width: int
    ) -> list[list[str]]:
        lengths = [len(ids) for ids in self._model.source_ids(texts)]
        rows = [row for row, length in enumerate(lengths) if length <= self.max_tokens]
        found = map_batched(write, rows, max(1, self._batch_size // width), lengths.__getitem__)
        by_row = dict(zip(rows, found, strict=True))
        return [by_row.get(row, []) for row in range(len(texts))]
