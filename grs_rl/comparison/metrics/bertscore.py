"""BERTScore (Zhang et al., 2020), as the `bert-score` package gives it under transformers 4.

Under transformers 5 that package loses the space before the first word, which changes its scores.

This is the rescaled F1 against the best reference, from layer 17 of RoBERTa-large, without idf.
It is within 0.00001 of `bert-score` 0.3.13 on 12 published outputs. An empty output scores about
-4.9. EASSE tokenises first, so its figures can differ.
"""

from collections.abc import Sequence

import torch

from grs_rl.models.batching import map_batched
from grs_rl.models.checkpoints import Checkpoint
from grs_rl.models.loading import load_base, load_tokenizer, max_positions
from grs_rl.models.runtime import Runtime
from rewards.cache import Cached

_LAYER = 17
_BASELINES = {"bertscore/precision": 0.83150584, "bertscore/recall": 0.8314941}
_BASELINES |= {"bertscore": 0.83122575}
"""The authors' scores of unrelated sentences at that layer, which rescaling takes to 0."""
_TEXTS_KEPT = 4096
"""Enough for ASSET's references to serve the next system too."""


class BertScore:
    def __init__(self, checkpoint: Checkpoint, runtime: Runtime) -> None:
        self._tokenizer, self._runtime = load_tokenizer(checkpoint), runtime
        model = load_base(checkpoint, "MaskedLM").base_model
        model.encoder.layer = model.encoder.layer[:_LAYER]
        self._model, self._vectors = runtime.for_inference(model), Cached(self._embed, _TEXTS_KEPT)

    def __call__(self, cases: Sequence[Sequence[str]]) -> list[dict[str, float]]:
        """A case is a source, an output and its references. Each figure takes its best one."""
        texts = [text for _, *own in cases for text in own]
        vectors, found = dict(zip(texts, self._vectors(texts), strict=True)), []
        for _, output, *references in cases:
            each = [_matched(vectors[output], vectors[reference]) for reference in references]
            best = zip(_BASELINES.items(), map(max, zip(*each, strict=True)), strict=True)
            found.append({key: (raw - base) / (1 - base) for (key, base), raw in best})
        return found

    def _embed(self, texts: list[str]) -> list[torch.Tensor]:
        return map_batched(self._embed_batch, texts, self._runtime.batch_size(16))

    @torch.inference_mode()
    def _embed_batch(self, texts: list[str]) -> list[torch.Tensor]:
        inputs = self._tokenizer(
            [f" {text.strip()}".rstrip() for text in texts],
            padding=True,
            truncation=True,
            max_length=max_positions(self._model, self._tokenizer),
            return_tensors="pt",
        ).to(self._runtime.device)
        states = torch.nn.functional.normalize(self._model(**inputs).last_hidden_state, dim=-1)
        masks = inputs["attention_mask"].bool()
        return [state[mask].cpu() for state, mask in zip(states, masks, strict=True)]


def _matched(output: torch.Tensor, reference: torch.Tensor) -> tuple[float, float, float]:
    """Precision, recall and F1, from unit vectors [tokens, width] with the two end markers."""
    if min(len(output), len(reference)) <= 2:
        return 0.0, 0.0, 0.0
    cosines = output @ reference.T
    precision, recall = (float(cosines.amax(dim)[1:-1].mean()) for dim in (1, 0))
    return precision, recall, 2 * precision * recall / (precision + recall)
