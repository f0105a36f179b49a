import pytest
import torch
from torch import tensor

from grs_rl.config.recipes import Optimizer
from grs_rl.training.loop import batch_indices
from grs_rl.training.optimisation import learning_rate
from grs_rl.training.ppo import objectives

MASK = tensor([[1.0, 1, 1], [1, 1, 0]])


def test_the_baseline_leaves_the_sample_itself_out():
    assert objectives.sibling_baseline(tensor([[1.0, 2, 6]])).tolist() == [[4, 3.5, 1.5]]
    assert objectives.sibling_baseline(tensor([[3.0]])).tolist() == [[0]]


def test_the_score_lands_on_the_last_real_token():
    rewards = objectives.token_rewards(tensor([1.0, 2]), torch.ones(2, 3), 0.25, MASK)
    assert rewards.tolist() == [[-0.25, -0.25, 0.75], [-0.25, 1.75, 0]]


def test_gae_by_hand():
    rewards, values = tensor([[0.0, 0, 1], [0, 2, 0]]), tensor([[0.5, 0.25, 0.5], [1, 1, 99]])
    advantages = objectives.generalised_advantages(rewards, values, MASK, 0.5, 0.5)
    assert advantages.tolist() == [[-0.34375, 0.125, 0.5], [-0.25, 1, 0]]


def test_clipping_removes_only_the_incentive_to_move_further():
    ratios = tensor([1.5, 0.5, 1.5, 0.5], requires_grad=True)
    losses = objectives.clipped_policy_loss(ratios, tensor([1.0, 1, -1, -1]), 0.25)
    assert losses.tolist() == [-1.25, -0.5, 1.5, 0.75]
    assert torch.autograd.grad(losses.sum(), ratios)[0].tolist() == [0, -1, 1, 0]


def test_the_value_loss_takes_the_worse_of_clipped_and_plain():
    losses = objectives.clipped_value_loss(tensor([1.0, -1]), torch.zeros(2), torch.ones(2), 0.5)
    assert losses.tolist() == [0.125, 2]


@pytest.mark.parametrize(("kl", "coefficient"), [(2, 1), (2.2, 1.05), (50, 1.1), (0, 0.9)])
def test_the_kl_controller(kl, coefficient):
    assert objectives.adapt_kl_coefficient(1, kl, target=2, rate=0.5) == pytest.approx(coefficient)


def test_the_learning_rate_warms_up_and_decays_to_a_tenth():
    config = Optimizer(learning_rate=1, warmup_steps=2, decay_steps=10)
    assert [learning_rate(config, step) for step in (1, 2, 6, 99)] == [0.5, 0.9, 0.5, 0.1]


def test_every_epoch_sees_every_example_once():
    seen = [index for step in range(1, 6) for index in batch_indices(10, 4, step, seed=0)]
    assert sorted(seen[:10]) == sorted(seen[10:]) == list(range(10))
    assert seen[:10] != seen[10:]
