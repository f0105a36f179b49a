"""Make a checkpoint trainable, by LoRA or in full, and save what it learned."""

import dataclasses
import re
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import peft
import torch
from peft.tuners.lora import LoraLayer
from safetensors.torch import save_file
from torch import Tensor
from transformers.pytorch_utils import Conv1D

from grs_rl.config.recipes import ContinuingRecipe, Lora, Recipe
from grs_rl.errors import UsageError
from grs_rl.models.checkpoints import resolve
from grs_rl.models.loading import Model, Task, load_base, load_merged, load_tokenizer
from grs_rl.models.runtime import Runtime

_PEFT_TASKS = {
    "Seq2SeqLM": "SEQ_2_SEQ_LM",
    "CausalLM": "CAUSAL_LM",
    "SequenceClassification": "SEQ_CLS",
    "TokenClassification": "TOKEN_CLS",
}
_LAYER_NUMBER = re.compile(r"\.(\d+)\.")
_LORA_A, _LORA_B = ".lora_A.weight", ".lora_B.weight"


class Trainable:
    """A starting checkpoint with its adapter merged in, and fresh weights to train on top."""

    def __init__(self, recipe: Recipe, task: Task, runtime: Runtime, **options: Any) -> None:
        self.start = resolve(recipe.model)
        self.tokenizer = load_tokenizer(self.start)
        self.traits = self.start.traits
        if recipe.prefix and task != "Seq2SeqLM":
            raise UsageError("prefix is only for a seq2seq model")
        if recipe.prefix is not None:
            self.gains(prefix=recipe.prefix)
        self.uses_lora = recipe.finetune == "lora"
        self.folder_name = "adapter" if self.uses_lora else "model"
        torch.manual_seed(recipe.seed)
        goes_on = self.uses_lora and isinstance(recipe, ContinuingRecipe) and recipe.same_adapter
        own = self.start.adapter if goes_on else None
        self._below: Path | None = None if goes_on else self.start.adapter
        model = (load_base if own else load_merged)(self.start, task, **options)
        if self.uses_lora:
            if self.start.adapter:
                _check_joinable(self.start.adapter)
            if own:
                model = peft.PeftModel.from_pretrained(
                    model, str(own), is_trainable=True, torch_device="cpu"
                )
            else:
                model = peft.get_peft_model(model, _lora_config(model, recipe.lora, task))
            for parameter in model.parameters():
                if not parameter.requires_grad:
                    parameter.data = parameter.data.to(runtime.dtype)
        self.model: Model = model.to(runtime.device).eval()
        runtime.speed_up(self.model)
        self.cast_lora_inputs(False)

    def gains(self, **traits: Any) -> None:
        self.traits = self.traits.model_copy(update=traits)

    def cast_lora_inputs(self, enabled: bool) -> None:
        """Needed only outside autocast, which would cast them straight back."""
        for layer in self.model.modules():
            if isinstance(layer, LoraLayer):
                layer.cast_input_dtype_enabled = enabled

    def export(self, folder: Path) -> None:
        """Write everything learned on top of the base model, for plain transformers and peft."""
        if self.uses_lora:
            self._export_adapter(folder)
        else:
            self.model.save_pretrained(folder)
            self.tokenizer.save_pretrained(folder)
        self.traits.save(folder)

    def _export_adapter(self, folder: Path) -> None:
        config = self.model.peft_config["default"]
        learned = peft.get_peft_model_state_dict(self.model, save_embedding_layers=False)
        weights = _unscaled(learned, config)
        if self._below:
            start = peft.load_peft_weights(str(self._below), device="cpu")
            start_config = peft.PeftConfig.from_pretrained(str(self._below))
            weights = join_loras(_unscaled(start, start_config), weights)
        _describing(weights, config, self.start.base).save_pretrained(str(folder))
        save_file(weights, folder / "adapter_model.safetensors")


def join_loras(first: Mapping[str, Tensor], second: Mapping[str, Tensor]) -> dict[str, Tensor]:
    """One LoRA whose update is the sum of two: B1 A1 + B2 A2 = [B1 B2] [A1; A2]."""
    joined = {**first, **second}
    for key in first.keys() & second.keys():
        if key.endswith((_LORA_A, _LORA_B)):
            joined[key] = torch.cat([first[key], second[key]], dim=int(key.endswith(_LORA_B)))
    return joined


def _lora_config(model: Model, lora: Lora, task: Task) -> peft.LoraConfig:
    targets = [
        name
        for name, module in model.named_modules()
        if isinstance(module, torch.nn.Linear | Conv1D)
        and (layer := _LAYER_NUMBER.search(name))
        and int(layer[1]) >= lora.skip_layers
        and (lora.layers == "all" or "decoder." in name)
    ]
    if not targets:
        raise UsageError("lora.layers and lora.skip_layers leave no layer of this model to train")
    return peft.LoraConfig(
        task_type=_PEFT_TASKS.get(task),
        r=lora.rank,
        lora_alpha=2 * lora.rank,
        target_modules=targets,
    )


def _check_joinable(adapter: Path) -> None:
    config = peft.PeftConfig.from_pretrained(str(adapter))
    if not isinstance(config, peft.LoraConfig) or config.use_dora:
        raise UsageError(f"{adapter} is not a plain LoRA: merge it first, or set finetune=full")


def _unscaled(weights: Mapping[str, Tensor], config: Any) -> dict[str, Tensor]:
    """The same adapter with each layer's alpha / rank folded into its B matrix."""
    result = {key: value.detach().float().cpu().contiguous() for key, value in weights.items()}
    for key in (key for key in weights if key.endswith(_LORA_B)):
        pattern = peft.utils.other.get_pattern_key(config.alpha_pattern, key.removesuffix(_LORA_B))
        rank = result[key].shape[1]
        alpha = config.alpha_pattern.get(pattern, config.lora_alpha)
        result[key] = result[key] * alpha / (rank**0.5 if config.use_rslora else rank)
    return result


def _describing(weights: Mapping[str, Tensor], config: Any, base: str) -> Any:
    """The PEFT config of unscaled `weights`, whose layers may differ in rank."""
    ranks = {
        key.removeprefix("base_model.model.").removesuffix(_LORA_A): value.shape[0]
        for key, value in sorted(weights.items())
        if key.endswith(_LORA_A)
    }
    [(usual, _)] = Counter(ranks.values()).most_common(1)
    others = {name: rank for name, rank in ranks.items() if rank != usual}
    return dataclasses.replace(
        config,
        base_model_name_or_path=base,
        inference_mode=True,
        target_modules=list(ranks),
        r=usual,
        lora_alpha=usual,
        rank_pattern=others,
        alpha_pattern=others,
    )
