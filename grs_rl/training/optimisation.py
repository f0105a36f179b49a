"""AdamW over all processes, with a state that fits in one safetensors file."""

from collections.abc import Iterable, Mapping

import torch
from torch import Tensor

from grs_rl.cluster import Cluster
from grs_rl.config.recipes import Optimizer
from grs_rl.errors import UsageError
from grs_rl.models.runtime import Runtime

_FINAL_RATE = 0.1
_SCALING = ("scale", "_growth_tracker")


def learning_rate(config: Optimizer, step: int) -> float:
    """Linear warm-up, then linear decay to a tenth.

    The schedule ignores the run's length, so that a run which is extended equals a longer one.
    """
    warmed = min(1.0, step / config.warmup_steps) if config.warmup_steps else 1.0
    decayed = max(_FINAL_RATE, 1 - (step - 1) / config.decay_steps) if config.decay_steps else 1.0
    return config.learning_rate * warmed * decayed


def diverged(step: int, what: str) -> UsageError:
    return UsageError(
        f"step {step} gave a {what} that is not finite, so training stopped and what was saved is "
        "kept; check the reward's scale, or lower optimizer.learning_rate"
    )


@torch.no_grad()
def check_finite(parameters: Iterable[Tensor], step: int) -> None:
    if not torch.stack([parameter.sum() for parameter in parameters]).isfinite().all():
        raise diverged(step, "weight")


class Updater:
    def __init__(
        self, module: torch.nn.Module, config: Optimizer, runtime: Runtime, cluster: Cluster
    ) -> None:
        self._named = {name: p for name, p in module.named_parameters() if p.requires_grad}
        self._parameters = list(self._named.values())
        self._config, self._cluster = config, cluster
        self._adam = torch.optim.AdamW(self._parameters, weight_decay=0.0, fused=True)
        self._scaler = torch.GradScaler(runtime.device.type, enabled=runtime.dtype == torch.float16)

    def update(self, step: int, losses: Iterable[Tensor]) -> dict[str, float]:
        """Descend once on the sum of `losses` over all micro-batches and ranks."""
        self._adam.zero_grad()
        # Scaling a zero sets the scaler up on a rank that has no micro-batch.
        self._scaler.scale(torch.zeros((), device=self._parameters[0].device))
        total = 0.0
        for loss in losses:
            self._scaler.scale(loss).backward()
            total += loss.item()
        self._cluster.sum_gradients(self._parameters)
        self._scaler.unscale_(self._adam)
        norm = torch.nn.utils.clip_grad_norm_(self._parameters, self._config.max_grad_norm)
        if not (norm.isfinite() or self._scaler.is_enabled()):  # In fp16, the scaler skips a step.
            raise diverged(step, "gradient")
        rate = self._adam.param_groups[0]["lr"] = learning_rate(self._config, step)
        self._scaler.step(self._adam)
        self._scaler.update()
        check_finite(self._parameters, step)
        [total] = self._cluster.reduce([total])
        return {"loss": total, "grad_norm": norm.item(), "learning_rate": rate}

    def state(self) -> dict[str, Tensor]:
        tensors = {f"weight/{name}": p.detach() for name, p in self._named.items()}
        for name, parameter in self._named.items():
            moments = self._adam.state.get(parameter, {})
            tensors |= {f"{key}/{name}": value for key, value in moments.items()}
        if self._scaler.is_enabled():
            scaling = self._scaler.state_dict()
            tensors |= {f"scaler/{key}": torch.tensor(scaling[key]) for key in _SCALING}
        return tensors

    def restore(self, tensors: Mapping[str, Tensor]) -> None:
        state = self._adam.state_dict()
        for index, (name, parameter) in enumerate(self._named.items()):
            parameter.data.copy_(tensors[f"weight/{name}"])
            if f"step/{name}" in tensors:
                keys = ("step", "exp_avg", "exp_avg_sq")
                state["state"][index] = {key: tensors[f"{key}/{name}"].clone() for key in keys}
        self._adam.load_state_dict(state)
        if self._scaler.is_enabled() and "scaler/scale" in tensors:
            saved = {key: tensors[f"scaler/{key}"].item() for key in _SCALING}
            self._scaler.load_state_dict(self._scaler.state_dict() | saved)
