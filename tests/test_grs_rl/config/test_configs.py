import pytest

from grs_rl import UsageError
from grs_rl.config.loading import preset_names
from grs_rl.config.recipes import recipe_config
from grs_rl.config.rewards import reward_config
from grs_rl.systems.assembly import system_config


def test_every_preset_is_valid():
    kinds = {system_config(name).kind for name in preset_names("system")}
    assert kinds == {"identity", "model", "search"}
    assert all(reward_config(name).experts for name in preset_names("reward"))
    named_for_their_weights = {
        "policy": "ppo",
        "plain": "ppo",
        "grs-ppo": "ppo",
        "mends": "paraphraser",
        "mends-own": "paraphraser",
    }
    for name in preset_names("recipe"):
        kind = recipe_config(name, (), None).kind
        assert named_for_their_weights.get(name, name).startswith(kind)


def test_a_named_reward_replaces_and_a_key_adjusts():
    recipe = recipe_config("ppo", ["reward=grs", "reward.experts.meaning.at_least=0.9"], None)
    assert list(recipe.reward.experts) == ["meaning", "acceptability", "simplicity"]
    assert recipe.reward.experts["meaning"].at_least == 0.9


def test_a_new_or_shared_expert_adjusts_the_default_reward():
    settings = ["reward.experts.meaning.kind=meaning", "reward.experts.acceptability.model=mine"]
    experts = recipe_config("ppo", settings, None).reward.experts
    assert list(experts) == [*reward_config("judged-strict").experts, "meaning"]


def test_a_file_extends_a_preset_and_a_file_beside_it(write):
    write("mine/reward.yaml", "extends: grs\nexperts: {acceptability: null}")
    text = "\ufeffextends: grs-dl\r\nreward: reward.yaml\r\noperations: {extract: null}\r\n"
    config = system_config(write("mine/system.yaml", text), ["operations.remove.threshold=1e0"])
    assert list(config.reward.experts) == ["meaning", "simplicity"]
    assert {name: op.threshold for name, op in config.operations.items()} == {"remove": 1}


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("ppo.temprature=1", "unknown key 'ppo.temprature'; .* 'ppo.temperature'"),
        ("learning_rate=1", "nearest valid one is 'optimizer.learning_rate'"),
        ("reward.experts.soundness.modl=x", "valid one is 'reward.experts.soundness.model'"),
        ("batch_size=0", "batch_size: Input should be greater than 0"),
        ("ppo.temperature=.nan", "ppo.temperature: Input should be"),
        ("model=null", "model: Field required"),
        ("reward=jugded", "unknown reward 'jugded'; did you mean 'judged'"),
        ("reward.experts.ease.ramp=[1,1]", "two different ends"),
        ("reward.experts.same_negation.floor=0.5", "a floor needs at_least, at_most or a ramp"),
        ("steps", "takes key.path=value"),
        ("steps=[", "not valid YAML"),
    ],
)
def test_mistakes_are_named(setting, message):
    with pytest.raises(UsageError, match=message):
        recipe_config("ppo", [setting], None)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("extends: bad.yaml", "extends itself"),
        ("- a list", "'key: value' lines"),
        ("", "key: value"),
    ],
)
def test_bad_files_are_named(write, text, message):
    with pytest.raises(UsageError, match=message):
        system_config(write("bad.yaml", text))
