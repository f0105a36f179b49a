"""Training with a program's own reward and data."""

import json

import pytest

import grs_rl
from grs_rl.config.recipes import recipe_config
from grs_rl.scoring.functions import GIVEN
from tests.tiny import SENTENCES


def constant(value):
    return lambda sources, texts: [value] * len(texts)


def samples(run):
    return list(map(json.loads, (run / "samples.jsonl").read_text().splitlines()))


@pytest.fixture
def train(ppo_config):
    def run(steps, **options):
        overrides = {"steps": steps, "ppo.unfinished_score": 0.25}
        return grs_rl.train(ppo_config, "run", overrides=overrides, resume=steps > 1, **options)

    return run


def test_a_callable_and_a_list_are_what_is_trained_on(train):
    train(1, reward=constant(0.25), data=SENTENCES[:2])
    found = samples(train(2, reward=constant(0.25), data=SENTENCES[:2]))
    assert {(each["step"], each["reward"]) for each in found} == {(1, 0.25), (2, 0.25)}
    assert {each["source"] for each in found} == set(SENTENCES[:2])


def test_a_run_does_not_resume_with_another_reward_or_other_data(train):
    run = train(1, reward=constant(1), data=SENTENCES[:2])
    kept = (run / "given-data.jsonl").read_text()
    with pytest.raises(grs_rl.UsageError, match="which its reward uses, has changed"):
        train(2, reward=constant(2), data=SENTENCES[:2])
    with pytest.raises(grs_rl.UsageError, match="its training data has changed"):
        train(2, reward=constant(1), data=SENTENCES[:3])
    assert (run / "given-data.jsonl").read_text() == kept


def test_another_process_is_told_to_pass_the_reward_again(train, refused):
    train(1, reward=constant(1))
    GIVEN.clear()
    assert "pass it again" in refused("train", "ppo", "--out", "run", "--resume")


@pytest.mark.parametrize("data", ["One text.", [("a", "b")], [None], {"text": ["a"]}])
def test_data_of_another_shape_is_refused(train, data):
    with pytest.raises(TypeError, match="data"):
        train(1, data=data)


def test_setting_a_function_replaces_the_recipes_experts():
    reward = recipe_config("ppo", ["reward.function=mine.py:f"], None).reward
    assert (reward.function, reward.experts) == ("mine.py:f", {})


def test_the_closing_validation_is_shown(ppo_config, caplog):
    grs_rl.train(ppo_config, "run", overrides={"steps": 1, "validation.every": 1})
    assert "validation reward: " in caplog.text


def test_running_a_cell_again_is_refused_in_pythons_words(train):
    train(1)
    with pytest.raises(grs_rl.UsageError, match=r"resume=True\) or choose another folder"):
        train(1)
