"""The mathematics of PPO. Tensors are [episodes, tokens], right-padded, as is their mask."""

import torch
from torch import Tensor

_MAX_KL_ERROR = 0.2


def sibling_baseline(scores: Tensor) -> Tensor:
    """The mean score of the other samples of the same source: [sources, samples] -> the same."""
    samples = scores.shape[1]
    return (scores.sum(1, keepdim=True) - scores) / max(1, samples - 1)


def token_rewards(scores: Tensor, kl: Tensor, kl_coefficient: float, mask: Tensor) -> Tensor:
    """A KL penalty on every token, and the episode's score, [episodes], on its last one."""
    last = torch.arange(mask.shape[1], device=mask.device) == mask.sum(1, keepdim=True) - 1
    return (scores[:, None] * last - kl_coefficient * kl) * mask


def generalised_advantages(
    rewards: Tensor, values: Tensor, mask: Tensor, discount: float, gae_lambda: float
) -> Tensor:
    """GAE (Schulman et al., 2016). Nothing is worth anything after an episode's last token."""
    values = values * mask
    errors = (rewards + discount * torch.nn.functional.pad(values[:, 1:], (0, 1)) - values) * mask
    advantages = errors.clone()
    for token in reversed(range(mask.shape[1] - 1)):
        advantages[:, token] += discount * gae_lambda * advantages[:, token + 1]
    return advantages


def clipped_policy_loss(ratios: Tensor, advantages: Tensor, clip: float) -> Tensor:
    """PPO's pessimistic bound, for each token (Schulman et al., 2017)."""
    return -torch.minimum(ratios * advantages, ratios.clamp(1 - clip, 1 + clip) * advantages)


def clipped_value_loss(values: Tensor, old_values: Tensor, returns: Tensor, clip: float) -> Tensor:
    near = old_values + (values - old_values).clamp(-clip, clip)
    return 0.5 * torch.maximum((values - returns) ** 2, (near - returns) ** 2)


def adapt_kl_coefficient(coefficient: float, kl: float, target: float, rate: float) -> float:
    """The proportional controller of Ziegler et al. (2019); `rate` is episodes over horizon."""
    error = min(_MAX_KL_ERROR, max(-_MAX_KL_ERROR, kl / target - 1))
    return coefficient * (1 + error * min(1.0, rate))
