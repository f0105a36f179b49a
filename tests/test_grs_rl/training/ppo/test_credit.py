import re

import pytest
import torch

from grs_rl.cluster import Cluster
from grs_rl.config.recipes import Ppo
from grs_rl.training.ppo import objectives
from grs_rl.training.ppo.actor import Episode
from grs_rl.training.ppo.credit import Creditor, tokens_of
from rewards import Score

SOURCE = "We commence work in the morning daily."
WORTH = {"start": 0.3, "stop": -0.1, "night": -0.05}
PIECES = []


def text(tokens):
    return "".join(PIECES[token] for token in tokens)


def total(rewrite):
    return (
        0.1 + sum(WORTH.get(word, 0) for word in rewrite.split()) + 0.2 * ("daily" not in rewrite)
    )


def episode(rewrite, finished=True):
    pieces = [*re.findall(r" ?\w+|\.", rewrite), ""]
    tokens = list(range(len(PIECES), len(PIECES) + len(pieces)))
    PIECES.extend(pieces)
    ones = torch.ones(len(tokens))
    return Episode(SOURCE, rewrite, tokens, finished, -0.5 * ones, ones, 0 * ones, 0.2 * ones)


EPISODES = [
    episode(SOURCE),
    episode("We start work in the night daily."),
    episode("We stop work in the morning daily."),
    episode("We commence work in the morning."),
]


def credit(memory, episodes=EPISODES, **settings):
    def reward(sources, texts):
        return [Score(total(each)) for each in texts]

    creditor = Creditor(Ppo(**settings), reward, text, Cluster(torch.device("cpu")))
    return creditor(episodes, [total(e.text) if e.finished else -0.5 for e in episodes], memory)


def test_without_targets_a_sample_keeps_its_score():
    memory = {}
    found = credit(memory)
    assert found.samples == pytest.approx([0.1, 0.35, 0, 0.3])
    assert not torch.cat(found.tokens).any()
    assert (found.metrics, memory) == ({"attempts": 1}, {})


def test_an_attempt_is_scored_against_the_mean_attempt_and_a_shortfall_raises_the_bonus():
    memory = {"attempt_bonus": 0.02}
    found = credit(memory, attempt_target=2)
    shift = 0.02 + 25 * 0.005 - 0.35 / 4
    assert found.samples == pytest.approx([0.1, 0.35 + 2 * shift, shift, 0.3 + shift])
    assert memory == {"attempt_bonus": pytest.approx(0.025)}


def test_each_edits_tokens_get_what_it_is_worth_alone():
    found = credit({}, [*EPISODES, episode("We start", finished=False)], credit="edit")
    assert found.samples == [0, 0, 0, 0, -0.6]
    assert [row.tolist() for row in found.tokens] == [
        pytest.approx(row)
        for row in (
            [0] * 9,
            [0, 0.3, 0, 0, 0, -0.05, 0, 0, 0],
            [0, -0.1, 0, 0, 0, 0, 0, 0, 0],
            [0, 0, 0, 0, 0, 0, 0.2, 0],
            [0] * 3,
        )
    ]


@pytest.mark.parametrize(
    ("span", "tokens"), [((3, 8), [1, 2]), ((0, 2), [0]), ((3, 3), [1]), ((9, 9), [4])]
)
def test_the_tokens_of_a_span(span, tokens):
    assert [0, 1, 2, 3, 4][tokens_of(span, ends=[2, 5, 8, 9])] == tokens


@pytest.mark.parametrize(("target", "after"), [(0.4, 0.009), (0.1, 0)])
def test_the_entropy_bonus_follows_its_target_and_is_never_a_penalty(target, after):
    memory = {"entropy_bonus": 0.004}
    found = credit(memory, entropy_target=target)
    assert found.tokens[0].tolist() == pytest.approx([0.004 * 0.3] * 9)
    assert memory == {"entropy_bonus": pytest.approx(after)}


def test_surprise_has_the_entropys_gradient():
    logits = torch.tensor([2.0, 0.5, -1.0], requires_grad=True)
    log_probs = logits.log_softmax(0)
    entropy = -(log_probs.exp() * log_probs).sum()
    weights = (log_probs.exp() * objectives.surprise(log_probs, entropy)).detach()
    [estimated] = torch.autograd.grad((weights * log_probs).sum(), logits, retain_graph=True)
    torch.testing.assert_close(estimated, torch.autograd.grad(entropy, logits)[0])
