"""The policy under training, its value head, and the frozen reference that it is tied to."""

import copy
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass

import torch
from torch import Tensor

from grs_rl.config.recipes import Ppo
from grs_rl.generation.decoding import Sample, sample
from grs_rl.generation.families import generator
from grs_rl.generation.generator import Encoded, Generator, Scored
from grs_rl.models.batching import length_batches, map_batched
from grs_rl.models.runtime import Runtime
from grs_rl.training.finetuning import Trainable


@dataclass(frozen=True)
class Episode:
    """One sampled rewrite. Every tensor is [tokens], as it stood when the sample was drawn."""

    source: str
    text: str
    tokens: list[int]
    finished: bool
    log_probs: Tensor
    reference_log_probs: Tensor
    values: Tensor
    entropy: Tensor


class Actor(torch.nn.Module):
    """Dropout stays off throughout, or the first ratios of an update would differ from 1."""

    def __init__(self, trainable: Trainable, config: Ppo, runtime: Runtime) -> None:
        super().__init__()
        self.model = trainable.model
        self.value_head = torch.nn.Linear(self.model.config.hidden_size, 1, device=runtime.device)
        torch.nn.init.zeros_(self.value_head.weight)
        torch.nn.init.zeros_(self.value_head.bias)
        decoding = (trainable.tokenizer, trainable.traits, config.temperature)
        self.policy = generator(self.model, *decoding)
        # With LoRA, the reference is the same model with its adapter switched off.
        frozen = self.model if trainable.uses_lora else copy.deepcopy(self.model)
        self._reference = generator(frozen, *decoding)
        self._as_reference = self.model.disable_adapter if trainable.uses_lora else nullcontext
        self._encoder_learns = self.model.config.is_encoder_decoder and any(
            p.requires_grad for p in self.model.get_encoder().parameters()
        )
        self._encodings: dict[str, Tensor] = {}
        self._runtime = runtime

    @torch.no_grad()
    def roll_out(
        self, distinct: Sequence[str], count: int, batch_size: int, micro_batch_size: int
    ) -> list[Episode]:
        """`count` episodes in a row for each source."""
        self._encodings.clear()
        sources = [source for source in distinct for _ in range(count)]

        def draw(batch: list[str]) -> list[list[Sample]]:
            drawn = sample(self.policy, self._encode(self.policy, batch), count)
            return [drawn[at : at + count] for at in range(0, len(drawn), count)]

        with self._runtime.autocast():
            groups = map_batched(draw, distinct, max(1, batch_size // count))
            samples = [drawn for group in groups for drawn in group]
            references: dict[int, Tensor] = {}
            with self._as_reference():
                for rows in sibling_batches(sources, micro_batch_size):
                    targets = [samples[row].tokens for row in rows]
                    scored = self._score(self._reference, [sources[row] for row in rows], targets)
                    references.update(zip(rows, scored.log_probs, strict=True))
        return [
            Episode(
                source=source,
                text=self.policy.text(drawn.tokens),
                tokens=drawn.tokens,
                finished=drawn.tokens[-1] == self.policy.eos,
                log_probs=drawn.log_probs,
                reference_log_probs=references[row][: len(drawn.tokens)],
                values=self._values(drawn.states),
                entropy=drawn.entropy,
            )
            for row, (source, drawn) in enumerate(zip(sources, samples, strict=True))
        ]

    def evaluate(self, episodes: Sequence[Episode]) -> tuple[Tensor, Tensor, Tensor]:
        """Current log-probabilities, values and the mask, each [episodes, tokens]."""
        sources, targets = [e.source for e in episodes], [e.tokens for e in episodes]
        with self._runtime.autocast():
            scored = self._score(self.policy, sources, targets)
        return scored.log_probs, self._values(scored.states), scored.mask

    def _score(self, model: Generator, sources: list[str], targets: list[list[int]]) -> Scored:
        distinct = {source: at for at, source in enumerate(dict.fromkeys(sources))}
        owners = [distinct[source] for source in sources]
        return model.score_siblings(self._encode(model, list(distinct)), owners, targets)

    def _values(self, states: Tensor) -> Tensor:
        """Detached, so that fitting values cannot move the policy; scaled to suit its rate."""
        features = states.detach().float()
        features = torch.nn.functional.normalize(features, dim=-1)
        values: Tensor = self.value_head(features)[..., 0]
        return values

    def _encode(self, model: Generator, sources: Sequence[str]) -> Encoded:
        """Encode each distinct source once a call, or once a step if the encoder is frozen."""
        known = {} if self._encoder_learns else self._encodings
        if new := [source for source in dict.fromkeys(sources) if source not in known]:
            encoded = model.encode(new)
            for source, states, mask in zip(new, encoded.states, encoded.mask, strict=True):
                known[source] = states[mask]
        rows = [known[source] for source in sources]
        mask = pad([row.new_ones(len(row), dtype=torch.bool) for row in rows])
        return Encoded(pad(rows), mask)


def sibling_batches(sources: Sequence[str], size: int) -> Iterator[list[int]]:
    """Indices in batches that keep a source's episodes together, since they share work."""
    order = {source: at for at, source in enumerate(sorted(dict.fromkeys(sources), key=len))}
    return length_batches([order[source] for source in sources], size)


def pad(rows: Sequence[Tensor]) -> Tensor:
    return torch.nn.utils.rnn.pad_sequence(list(rows), batch_first=True)
