"""LoRAs as plain tensors: joined along the rank, parted again, and written for peft."""

import dataclasses
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import peft
import torch
from safetensors.torch import save_file
from torch import Tensor

from grs_rl.errors import UsageError

_A, _B = ".lora_A.weight", ".lora_B.weight"
_PREFIX = "base_model.model."


@dataclass(frozen=True)
class Adapter:
    weights: Mapping[str, Tensor]
    """Each layer's update is just B times A."""
    config: Any

    @classmethod
    def of(cls, weights: Mapping[str, Tensor], config: Any) -> "Adapter":
        """Each layer's alpha / rank is folded into its B matrix."""
        result = {key: value.detach().float().cpu() for key, value in weights.items()}
        for key in (key for key in weights if key.endswith(_B)):
            pattern = peft.utils.other.get_pattern_key(config.alpha_pattern, key.removesuffix(_B))
            rank = result[key].shape[1]
            alpha = config.alpha_pattern.get(pattern, config.lora_alpha)
            result[key] = result[key] * alpha / (rank**0.5 if config.use_rslora else rank)
        return cls(result, config)

    @classmethod
    def read(cls, folder: Path) -> "Adapter":
        config = peft.PeftConfig.from_pretrained(str(folder))
        if not isinstance(config, peft.LoraConfig) or config.use_dora:
            raise UsageError(f"{folder} is not a plain LoRA: merge it first, or set finetune=full")
        return cls.of(peft.load_peft_weights(str(folder), device="cpu"), config)

    @property
    def ranks(self) -> dict[str, int]:
        """By the layer's name in the base model."""
        return {_layer(k): len(self.weights[k]) for k in sorted(self.weights) if k.endswith(_A)}

    def joined(self, later: "Adapter") -> "Adapter":
        """One LoRA whose update is the sum of two: B1 A1 + B2 A2 = [B1 B2] [A1; A2]."""
        weights = {**self.weights, **later.weights}
        for key in self.weights.keys() & later.weights.keys():
            if key.endswith((_A, _B)):
                weights[key] = torch.cat([self.weights[key], later.weights[key]], _rank_axis(key))
        return Adapter(weights, later.config)

    def parted(self, later_ranks: Mapping[str, int]) -> tuple["Adapter", "Adapter"]:
        """The two that were joined. Both have whatever is no LoRA, such as a head."""
        parts: tuple[dict[str, Tensor], ...] = ({}, {})
        for key, value in self.weights.items():
            pieces = (value, value)
            if key.endswith((_A, _B)):
                axis = _rank_axis(key)
                at = value.shape[axis] - later_ranks.get(_layer(key), 0)
                pieces = tuple(value.tensor_split([at], axis))  # type: ignore[assignment]
            for part, piece in zip(parts, pieces, strict=True):
                part.update({key: piece} if piece.numel() else {})
        return Adapter(parts[0], self.config), Adapter(parts[1], self.config)

    def write(self, folder: Path, base: str, dtype: torch.dtype = torch.float32) -> None:
        [(usual, _)] = Counter(self.ranks.values()).most_common(1)
        others = {name: rank for name, rank in self.ranks.items() if rank != usual}
        dataclasses.replace(
            self.config,
            base_model_name_or_path=base,
            inference_mode=True,
            target_modules=list(self.ranks),
            use_rslora=False,
            r=usual,
            lora_alpha=usual,
            rank_pattern=others,
            alpha_pattern=others,
        ).save_pretrained(str(folder))
        weights = {key: value.to(dtype).contiguous() for key, value in self.weights.items()}
        save_file(weights, folder / "adapter_model.safetensors")


def trained_ranks(checkpoint: Mapping[str, Tensor]) -> dict[str, int]:
    """Of the LoRA that a run trains, from the tensors that it saves to resume with."""
    ending = ".lora_A.default.weight"
    return {
        key.partition(_PREFIX)[2].removesuffix(ending): len(value)
        for key, value in checkpoint.items()
        if key.startswith("weight/") and key.endswith(ending)
    }


def _layer(key: str) -> str:
    return key.removeprefix(_PREFIX).removesuffix(_A).removesuffix(_B)


def _rank_axis(key: str) -> int:
    return int(key.endswith(_B))
