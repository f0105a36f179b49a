"""A masked language model that suggests words for places in a sentence."""

from collections.abc import Mapping, Sequence

import torch
from torch import Tensor

from grs_rl.models.batching import map_batched
from grs_rl.models.checkpoints import Checkpoint
from grs_rl.models.loading import Model, load_merged, load_tokenizer, max_positions
from grs_rl.models.runtime import Runtime

Query = tuple[str, Sequence[tuple[int, int]]]
"""A sentence and the character spans to mask in it, all at once."""

Suggestions = list[dict[str, float]]
"""For each span, the likeliest whole words with their log-probabilities, best first."""

_BATCH_SIZE = 16


def logits_at(model: Model, batch: Mapping[str, Tensor], places: Tensor) -> Tensor:
    """[chosen places, vocabulary]. The other places skip the costly projection."""
    head = model.get_output_embeddings()
    with head.register_forward_pre_hook(lambda _, inputs: inputs[0][places]):
        logits: Tensor = model(**batch).logits
    return logits.float()


class MaskedLm:
    """Reads `sentence [SEP] masked sentence`, so that suggestions keep the word's meaning."""

    def __init__(self, checkpoint: Checkpoint, runtime: Runtime, top_k: int) -> None:
        self._tokenizer = load_tokenizer(checkpoint)
        self._model = runtime.for_inference(load_merged(checkpoint, "MaskedLM"))
        self._top_k = min(top_k, self._model.config.vocab_size)
        self._limit = max_positions(self._model, self._tokenizer)

    def __call__(self, queries: Sequence[Query]) -> list[Suggestions]:
        return map_batched(self._suggest, queries, _BATCH_SIZE, lambda query: len(query[0]))

    @torch.inference_mode()
    def _suggest(self, queries: list[Query]) -> list[Suggestions]:
        rows = [self._masked(*query) for query in queries]
        batch = self._tokenizer.pad(rows, return_tensors="pt").to(self._model.device)
        masks = batch.input_ids == self._tokenizer.mask_token_id
        best = logits_at(self._model, batch, masks).log_softmax(-1).topk(self._top_k)
        places = map(self._words, best.indices.tolist(), best.values.tolist())
        return [
            [next(places) for _ in spans] if found else [{} for _ in spans]
            for (_, spans), found in zip(queries, masks.any(-1).tolist(), strict=True)
        ]

    def _masked(self, text: str, spans: Sequence[tuple[int, int]]) -> dict[str, list[int]]:
        """One mask for each span. A sentence that cannot be masked so becomes an empty row."""
        encoded = self._tokenizer(text, text, return_offsets_mapping=True)
        keep, placed = [], set()
        for at, (first, last) in enumerate(encoded.pop("offset_mapping")):
            inside = [span for span in spans if span[0] < last and first < span[1]]
            if encoded.sequence_ids()[at] == 1 and inside:
                if inside[0] in placed:
                    continue
                placed.add(inside[0])
                encoded["input_ids"][at] = self._tokenizer.mask_token_id
            keep.append(at)
        if len(keep) > self._limit or len(placed) != len(spans):
            return dict(self._tokenizer("", " "))
        return {name: [values[at] for at in keep] for name, values in encoded.items()}

    def _words(self, ids: list[int], log_probs: list[float]) -> dict[str, float]:
        decoded = (self._tokenizer.decode([token]).strip() for token in ids)
        return {word: p for word, p in zip(decoded, log_probs, strict=True) if word.isalnum()}
