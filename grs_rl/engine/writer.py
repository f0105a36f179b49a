"""Greedy and beam search in int8. The greedy one looks at all words only where it does not copy."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from itertools import takewhile
from operator import eq
from pathlib import Path

import numpy as np

from grs_rl.config.hardware import Hardware
from grs_rl.config.systems import Decoding
from grs_rl.engine.conversions import converted, suits_engine
from grs_rl.engine.drafts import draft
from grs_rl.engine.rows import Rows
from grs_rl.engine.running import Array, Converted, in_parallel, workers
from grs_rl.generation.beams import Choices, avoiding, most_rows, search_beams
from grs_rl.generation.limits import length_limit
from grs_rl.models.batching import map_batched
from grs_rl.models.checkpoints import resolve
from search.constraints import Ban

_CLEAR_LEAD = 8.0
"""In nats. With this lead over every common token, a token of the source is taken at once.

A rare token might still beat it. In 15,000 tokens of validation text none did, against 15 at 3.
"""
_MOST_DRAFTED = 3
"""In a larger batch, the rows already share the cost of reading the weights."""
_MOST_ROWS = 32
"""Of one core's batch. Each row keeps up to 30 MB of keys and values, and more rows gain little."""


def engine_writer(config: Decoding, hardware: Hardware) -> "EngineWriter | None":
    """None where the model has to run in torch."""
    checkpoint = resolve(config.model, config.tokenizer)
    folder = converted(checkpoint, "bart") if suits_engine(hardware) else None
    if folder is None:
        return None
    prefix = checkpoint.traits.asked(config.prefix, config.prompt, "Seq2SeqLM").prefix
    return EngineWriter(folder, config, prefix)


class EngineWriter:
    def __init__(self, folder: Path, config: Decoding, prefix: str) -> None:
        self._model = Converted(folder, "encoder", "step", "common", "head")
        self._encoder, self._step, self._common, self._head = self._model.graphs
        self._config, self._prefix = config, prefix
        self._biases = self._model.table("biases")
        self._prompt, self._eos = self._model.facts["prompt"], self._model.facts["eos"]
        self.max_tokens: int = min(config.max_tokens, self._model.facts["max_tokens"])
        self._arguments = (folder, config, prefix)

    def __reduce__(self) -> tuple[type, tuple[Path, Decoding, str]]:
        """ONNX Runtime's sessions cannot be pickled, so a copy opens its own."""
        return EngineWriter, self._arguments

    def fits(self, texts: Sequence[str]) -> list[bool]:
        return [len(ids) <= self.max_tokens for ids in self._ids(texts)]

    def best(self, texts: Sequence[str], beams: int, bans: Sequence[Ban] = ()) -> list[list[str]]:
        """Up to `beams` finished rewrites of each text, which must fit."""
        sources, width = self._ids(texts), most_rows(beams, bool(bans))

        def write(batch: list[int]) -> list[list[str]]:
            own = [sources[at] for at in batch]
            if width == 1 and len(own) <= _MOST_DRAFTED:
                return list(map(self._drafted, own))
            if width == 1:
                return self._greedy(own)
            return self._beams(own, beams, [bans[at] for at in batch if bans])

        # Beams fill a batch with few texts, and the cores end together if each has several.
        share = math.ceil(len(texts) / (workers() * min(beams, 3)))
        size = max(1, min(min(self._config.batch_size, _MOST_ROWS) // width, share))
        lengths = list(map(len, sources))
        return map_batched(write, range(len(texts)), size, lengths.__getitem__, in_parallel)

    def _ids(self, texts: Sequence[str]) -> list[list[int]]:
        return [self._model.tokenizer.encode(self._prefix + text).ids for text in texts]

    def _text(self, tokens: Sequence[int]) -> str:
        return " ".join(self._model.tokenizer.decode(tokens).split())

    def _greedy(self, sources: list[list[int]]) -> list[list[str]]:
        limits = self._limits(sources)
        rows = self._rows(sources, limits.max(), 1)
        states = self._after_prompt(rows)
        written = np.full((len(sources), limits.max()), -1)
        for time in range(limits.max()):
            tokens = written[rows["number"], time] = self._choose(rows, states)
            going = (tokens != self._eos) & (time + 1 < limits[rows["number"]])
            if not going.any():
                break
            rows.keep(np.flatnonzero(going))
            states = self._advance(rows, written[rows["number"], time])
        return [[self._text(row[row >= 0].tolist())] if self._eos in row else [] for row in written]

    def _drafted(self, source: list[int]) -> list[str]:
        """Greedy search that checks a guess at the next few tokens in one pass."""
        [limit] = self._limits([source])
        rows, unread, written = self._rows([source], limit, 1), self._prompt, list[int]()
        words = source[len(self._prompt) - 1 :]
        while len(written) < limit:
            guess = draft(words, written)[: limit - len(written) - 1]
            states = self._advance(rows, np.array([*unread, *guess]))[len(unread) - 1 :]
            chosen = self._choose(rows, states).tolist()
            right = sum(takewhile(bool, map(eq, guess, chosen)))
            rows.forget(len(guess) - right)
            written += chosen[: right + 1]
            if self._eos in written:
                return [self._text(written[: written.index(self._eos) + 1])]
            unread = written[-1:]
        return []

    def _beams(self, sources: list[list[int]], beams: int, bans: list[Ban]) -> list[list[str]]:
        limits = self._limits(sources)
        rows = self._rows(sources, limits.max(), most_rows(beams, bool(bans)))
        states = self._after_prompt(rows)
        decoder = _Decoder(rows, states, partial(self._advance, rows), self._likeliest)
        constraint = avoiding(bans, self._text, self._eos) if bans else None
        found = search_beams(decoder, limits, beams, self._eos, constraint)
        return [list(dict.fromkeys(self._text(h.tokens) for h in row)) for row in found]

    def _limits(self, sources: list[list[int]]) -> Array:
        room = self._model.facts["max_tokens"] - len(self._prompt)
        return np.array([length_limit(len(ids), room) for ids in sources])

    def _rows(self, sources: list[list[int]], longest: int, width: int) -> Rows:
        batch = self._model.placed(sources)
        mask, places = batch["mask"], batch["places"]
        memories = self._encoder.run(None, batch)
        ids = np.concatenate(sources)[places]
        own = {"number": np.arange(len(ids)), "mask": mask, "ids": ids}
        own |= {"vectors": batch["words"][places], "biases": self._biases[ids]}
        return Rows(own, memories, len(self._prompt) + longest, width)

    def _after_prompt(self, rows: Rows) -> Array:
        *_, states = (self._advance(rows, np.full_like(rows["number"], t)) for t in self._prompt)
        return states

    def _advance(self, rows: Rows, tokens: Array) -> Array:
        return rows.advance(self._step.ready, self._model.words(tokens))

    def _choose(self, rows: Rows, states: Array) -> Array:
        [common] = self._common.run(None, {"states": states})
        copying = (rows["vectors"] @ states[..., None])[..., 0] + rows["biases"]
        tokens: Array = np.take_along_axis(rows["ids"], copying.argmax(1)[:, None], 1)[:, 0]
        is_common = np.flatnonzero(tokens < common.shape[1])
        common[is_common, tokens[is_common]] = -np.inf
        if (unclear := copying.max(1) < common.max(1) + _CLEAR_LEAD).any():
            tokens[unclear] = self._likeliest(states[unclear], 1)[1][:, 0]
        return tokens

    def _likeliest(self, states: Array, count: int) -> Choices:
        inputs = {"states": states, "count": np.array([min(count, len(self._biases))])}
        inputs["temperature"] = np.array(self._config.temperature, np.float32)
        log_probs, tokens = self._head.run(None, inputs)
        return log_probs, tokens


class _Decoder:
    """A beam search's rows come best first, whereas `Rows` leaves each where it lies."""

    def __init__(
        self,
        rows: Rows,
        states: Array,
        step: Callable[[Array], Array],
        head: Callable[[Array, int], Choices],
    ) -> None:
        self._rows, self._states, self._step, self._head = rows, states, step, head
        self._places = np.arange(len(states))

    def likeliest(self, count: int) -> Choices:
        return self._head(self._states[self._places], count)

    def advance(self, rows: Array, tokens: Array) -> None:
        self._places = self._rows.keep(self._places[rows])
        self._states = self._step(tokens[self._places.argsort()])
