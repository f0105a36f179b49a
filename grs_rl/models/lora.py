"""Fold one of our own adapters into its base model."""

import re
from pathlib import Path

import torch
from safetensors import safe_open
from safetensors.torch import load_file

from grs_rl.storage.stored import read_json

_ADAPTER_WEIGHTS = "adapter_model.safetensors"
_SCALING = (("r", "rank_pattern"), ("lora_alpha", "alpha_pattern"))
_LAYER_UPDATE = re.compile(r"base_model\.model\.(.+\.\d+\..+)\.lora_[AB]\.weight")


def is_unscaled_lora(adapter: Path) -> bool:
    """As the adapters that we write are: each layer's update is just B times A."""
    config = read_json(adapter / "adapter_config.json")
    ranks, alphas = ([config.get(key) for key in keys] for keys in _SCALING)
    if config.get("peft_type") != "LORA" or config.get("use_rslora") or ranks != alphas:
        return False
    if not (adapter / _ADAPTER_WEIGHTS).is_file():
        return False
    with safe_open(adapter / _ADAPTER_WEIGHTS, "pt") as file:
        return all(map(_LAYER_UPDATE.fullmatch, file.keys()))


@torch.no_grad()
def add_lora(model: torch.nn.Module, adapter: Path) -> None:
    """What peft's merge does, without the seconds that it adds to every start of the policy."""
    weights = load_file(adapter / _ADAPTER_WEIGHTS)
    for key in (key for key in weights if key.endswith(".lora_A.weight")):
        weight = model.get_parameter(_LAYER_UPDATE.sub(r"\1.weight", key))
        weight.addmm_(weights[key.replace("lora_A", "lora_B")].float(), weights[key].float())
