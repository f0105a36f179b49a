"""Sequence classifiers. Adapters of one base model share a single copy of it."""

from collections.abc import Sequence
from typing import Any

import torch

from grs_rl.models.batching import map_batched
from grs_rl.models.checkpoints import Checkpoint
from grs_rl.models.labels import label_index
from grs_rl.models.loading import Model, load_base, load_tokenizer, max_positions
from grs_rl.models.runtime import Runtime
from search.detectors import Attended

_BATCH_SIZE = 16


class Backbone:
    """A base model in memory, with any number of adapters that take turns."""

    def __init__(self, checkpoint: Checkpoint, runtime: Runtime) -> None:
        self.tokenizer = load_tokenizer(checkpoint)
        self._model = load_base(checkpoint, "SequenceClassification")
        self._runtime, self._ready = runtime, False
        self.config, self.batch_size = self._model.config, runtime.batch_size(_BATCH_SIZE)
        self.max_tokens = max_positions(self._model, self.tokenizer)

    def attach(self, checkpoint: Checkpoint) -> str | None:
        """Load the checkpoint's adapter, if it has one, and give its name."""
        from peft import PeftModel

        name = f"adapter_{checkpoint.digest}" if checkpoint.adapter else None
        folder = str(checkpoint.adapter)
        if name and not isinstance(self._model, PeftModel):
            self._model = PeftModel.from_pretrained(self._model, folder, name, torch_device="cpu")
        elif name and name not in self._model.peft_config:
            self._model.load_adapter(folder, name, torch_device="cpu")
        self._ready = False
        return name

    def activate(self, adapter: str | None) -> Model:
        if not self._ready:
            self._runtime.for_inference(self._model)
            self._ready = True
        if adapter and self._model.active_adapter != adapter:
            self._model.set_adapter(adapter, inference_mode=True)
        return self._model


class Classifier:
    """The probability of one label. A text beyond the model's limit is judged by its start."""

    def __init__(self, backbone: Backbone, checkpoint: Checkpoint, label: int | str) -> None:
        self._backbone, self._adapter = backbone, backbone.attach(checkpoint)
        self._label = label_index(backbone.config.id2label, label, checkpoint.base)

    def __call__(self, texts: Sequence[str] | Sequence[tuple[str, str]]) -> list[float]:
        items: Sequence[Any] = texts
        size = self._backbone.batch_size
        return map_batched(self._probabilities, items, size, lambda item: len(str(item)))

    def attention(self, texts: Sequence[str], layer: int) -> list[Attended]:
        """What [CLS] attends to in `layer` (counted from 1), summed over heads."""
        model = self._backbone.activate(self._adapter)
        usual = model.config._attn_implementation
        model.set_attn_implementation("eager")  # The fused kernels never form the weights.
        try:
            return map_batched(lambda batch: self._attention(batch, layer), texts, _BATCH_SIZE)
        finally:
            model.set_attn_implementation(usual)

    @property
    def layers(self) -> int:
        return int(self._backbone.config.num_hidden_layers)

    def _encode(self, texts: list[Any], **options: Any) -> Any:
        return self._backbone.tokenizer(
            texts,
            padding=True,
            truncation=True,
            max_length=self._backbone.max_tokens,
            return_tensors="pt",
            **options,
        )

    @torch.inference_mode()
    def _probabilities(self, texts: list[Any]) -> list[float]:
        model = self._backbone.activate(self._adapter)
        logits = model(**self._encode(texts).to(model.device)).logits
        probabilities: list[float] = logits.float().softmax(-1)[:, self._label].tolist()
        return probabilities

    @torch.inference_mode()
    def _attention(self, texts: list[str], layer: int) -> list[Attended]:
        model = self._backbone.activate(self._adapter)
        batch = self._encode(texts, return_offsets_mapping=True)
        offsets = batch.pop("offset_mapping").tolist()
        layers = model(**batch.to(model.device), output_attentions=True).attentions
        weights = layers[layer - 1][:, :, 0].float().sum(1).tolist()  # [batch, tokens]
        return [
            [(start, end, weight) for (start, end), weight in zip(spans, row, strict=True)][:length]
            for spans, row, length in zip(
                offsets, weights, batch.attention_mask.sum(-1).tolist(), strict=True
            )
        ]
