"""Make a checkpoint trainable, by LoRA or in full, and save what it learned."""

import re
from functools import reduce
from pathlib import Path
from typing import Any

import peft
import torch
from peft.tuners.lora import LoraLayer
from transformers.modeling_layers import GradientCheckpointingLayer
from transformers.pytorch_utils import Conv1D

from grs_rl.config.recipes import ContinuingRecipe, Lora, Recipe
from grs_rl.errors import UsageError
from grs_rl.models.checkpoints import resolve
from grs_rl.models.loading import Model, Task, load_base, load_tokenizer, merged
from grs_rl.models.recomputing import recompute
from grs_rl.models.runtime import Runtime
from grs_rl.training.adapters import Adapter

_PEFT_TASKS = {
    "Seq2SeqLM": "SEQ_2_SEQ_LM",
    "CausalLM": "CAUSAL_LM",
    "SequenceClassification": "SEQ_CLS",
    "TokenClassification": "TOKEN_CLS",
}
_LAYER_NUMBER = re.compile(r"\.(\d+)\.")


class Trainable:
    """A starting checkpoint with its adapter merged in, and fresh weights to train on top."""

    def __init__(self, recipe: Recipe, task: Task, runtime: Runtime, **options: Any) -> None:
        self.start, self.runtime = resolve(recipe.model), runtime
        self.traits = self.start.traits.asked(recipe.prefix, recipe.prompt, task)
        self.tokenizer = load_tokenizer(self.start, reads_markup=task == "CausalLM")
        self.uses_lora = recipe.finetune == "lora"
        self.folder_name = "adapter" if self.uses_lora else "model"
        torch.manual_seed(recipe.seed)
        goes_on = self.uses_lora and isinstance(recipe, ContinuingRecipe) and recipe.same_adapter
        own = self.start.adapter if goes_on else None
        below = self.start.below if own else self.start.adapters
        model = merged(load_base(self.start, task, **options), below)
        if self.uses_lora:
            self._below = list(map(Adapter.read, self.start.adapters))[: len(below)]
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
        for layer in self.model.modules() if recipe.gradient_checkpointing else ():
            if isinstance(layer, GradientCheckpointingLayer):
                recompute(layer)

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
        stages = [*self._below, Adapter.of(learned, config)]
        reduce(Adapter.joined, stages).write(folder, self.start.base)


def _lora_config(model: Model, lora: Lora, task: Task) -> peft.LoraConfig:
    targets = [
        name
        for name, module in model.named_modules()
        if isinstance(module, torch.nn.Linear | Conv1D)
        and (layer := _LAYER_NUMBER.search(name))
        and int(layer[1]) >= lora.skip_layers
        and (lora.layers == "all" or task == "CausalLM" or "decoder." in name)
    ]
    if not targets:
        raise UsageError("lora.layers and lora.skip_layers leave no layer of this model to train")
    return peft.LoraConfig(
        task_type=_PEFT_TASKS.get(task),
        r=lora.rank,
        lora_alpha=2 * lora.rank,
        target_modules=targets,
    )
