"""A causal language model that scores whole texts."""

from collections.abc import Iterator, Sequence

import torch
from transformers.activations import NewGELUActivation
from transformers.pytorch_utils import Conv1D

from grs_rl.models.checkpoints import Checkpoint
from grs_rl.models.loading import Model, load_merged, load_tokenizer, max_positions
from grs_rl.models.runtime import Runtime

Tokens = tuple[int, ...]

_TREE_TOKENS = 192
_SLICE = 16


class LanguageModel:
    def __init__(self, checkpoint: Checkpoint, runtime: Runtime) -> None:
        self._tokenizer = load_tokenizer(checkpoint)
        self._model = runtime.for_inference(_with_fast_layers(load_merged(checkpoint, "CausalLM")))
        self._limit = max_positions(self._model, self._tokenizer)
        bos = self._tokenizer.bos_token_id
        self._start = self._tokenizer.eos_token_id if bos is None else bos

    def __call__(self, texts: Sequence[str]) -> list[float]:
        """Natural log-probabilities."""
        encoded = self._tokenizer(list(texts), add_special_tokens=False, verbose=False).input_ids
        rows = [(self._start, *ids)[: self._limit] for ids in encoded]
        found: dict[Tokens, float] = {}
        for group in _prefix_groups(rows):
            found.update(zip(group, self._log_probabilities(group), strict=True))
        return [found[row] for row in rows]

    @torch.inference_mode()
    def _log_probabilities(self, rows: Sequence[Tokens]) -> list[float]:
        """A search's candidates mostly begin alike, so each distinct beginning is read once.

        The beginnings form a tree. It goes in as one sequence, where a token sees its ancestors.
        """
        nodes: dict[Tokens, int] = {}
        paths = [[nodes.setdefault(start, len(nodes)) for start in _starts(row)] for row in rows]
        if not nodes:
            return [0.0] * len(rows)
        device, dtype = self._model.device, self._model.dtype
        sees = torch.zeros(len(nodes), len(nodes), dtype=torch.bool)
        for path in map(torch.LongTensor, paths):
            sees[path[:, None], path] = torch.ones(len(path), len(path), dtype=torch.bool).tril()
        logits = self._model(
            input_ids=torch.tensor([[start[-1] for start in nodes]], device=device),
            position_ids=torch.tensor([[len(start) - 1 for start in nodes]], device=device),
            attention_mask=sees.to(device, dtype).log()[None, None],
            use_cache=False,
        ).logits[0]
        # In slices, the fp32 copy of the logits stays small enough for the processor's cache.
        totals = torch.cat([part.float().logsumexp(-1) for part in logits.split(_SLICE)])
        return [
            (logits[path, list(row[1:])] - totals[path]).sum().item()
            for row, path in zip(rows, paths, strict=True)
        ]


def _starts(row: Tokens) -> list[Tokens]:
    """Every beginning that a token of `row` follows."""
    return [row[:end] for end in range(1, len(row))]


def _prefix_groups(rows: Sequence[Tokens]) -> Iterator[list[Tokens]]:
    group: list[Tokens] = []
    starts: set[Tokens] = set()
    for row in sorted(set(rows)):
        group.append(row)
        starts.update(_starts(row))
        if len(starts) >= _TREE_TOKENS:
            yield group
            group, starts = [], set()
    yield group


def _with_fast_layers(model: Model) -> Model:
    """GPT-2 spells out its GELU and its linear layers. torch's own compute the same, faster."""
    for name, layer in list(model.named_modules()):
        if isinstance(layer, NewGELUActivation):
            model.set_submodule(name, torch.nn.GELU("tanh"))
        elif isinstance(layer, Conv1D):
            linear = torch.nn.Linear(layer.nx, layer.nf, device="meta")
            linear.weight, linear.bias = torch.nn.Parameter(layer.weight.T), layer.bias
            model.set_submodule(name, linear)
    return model
