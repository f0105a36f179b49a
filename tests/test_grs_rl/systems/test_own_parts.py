"""Users' own operations, detectors and experts."""

import pytest

import grs_rl
from grs_rl.config.hardware import Hardware
from grs_rl.config.systems import FunctionDetector
from grs_rl.scoring.store import ModelStore
from grs_rl.systems.assembly import system_config, system_key
from grs_rl.systems.search_assembly import build_detector

PARTS = """
def drop_very(sentences):
    return [[text.replace(" very", "", 1)] for text in sentences]

def flat(sentences):
    return sentences

def too_few(sentences):
    return []

def named(sentences):
    return [["cat", "", "sat on"] for _ in sentences]
"""
SEARCH = """
kind: search
reward: {experts: {short: {kind: length, power: -1}}}
operations:
  mine: {kind: function, function: "parts.py:%s", threshold: 1}
"""


@pytest.fixture(autouse=True)
def parts(write):
    return write("parts.py", PARTS)


def test_a_function_is_an_operation(write):
    [result] = grs_rl.load(write("s.yaml", SEARCH % "drop_very"))(["It is very very big."])
    steps = [(step.operation, step.text) for step in result.path]
    assert steps == [("mine", "It is very big."), ("mine", "It is big.")]


def test_the_trace_shows_what_lost_and_why_the_search_stopped(write, cli):
    config = write("s.yaml", SEARCH.replace("threshold: 1", "threshold: 2") % "drop_very")
    assert cli(
        "simplify", "--system", config, "--trace", "See `x` very soon."
    ).err.splitlines() == [
        "See `x` very soon.",
        "  lost in round 1: mine 0.250, threshold 0.400",
        "    See `x` soon.",
        "  stopped: no candidate passed its threshold",
    ]


def test_its_code_is_part_of_the_systems_key(write, parts):
    config = system_config(write("s.yaml", SEARCH % "drop_very"))
    before = system_key(config)
    parts.write_text(PARTS.replace("very", "so", 2))
    assert system_key(config) != before


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("flat", "parts.py:flat must return one list of texts for each sentence"),
        ("too_few", "parts.py:too_few must return one list of texts for each sentence"),
        ("absent", "parts.py has no function 'absent'"),
    ],
)
def test_a_wrong_function_is_named(write, refused, name, message):
    assert message in refused("simplify", "--system", write("s.yaml", SEARCH % name), "It is big.")


def test_a_function_is_a_detector():
    config = FunctionDetector(kind="function", function="parts.py:named")
    detect = build_detector(config, ModelStore(Hardware()))
    assert detect(["Cat sat on cats, a cat."]) == [[(0, 3), (4, 10), (19, 22)]]


def test_one_setting_changes_the_classifier_of_reward_and_detector():
    def detector(*settings):
        config = system_config("grs", ["reward.experts.simplicity.model=mine", *settings])
        return config.operations["paraphrase"].detector.model

    assert detector() == "mine"
    assert detector("operations.paraphrase.detector.model=simplicity") == "simplicity"


@pytest.fixture
def reward(write):
    def gain(sources, candidates):
        return [len(a) - len(b) for a, b in zip(sources, candidates, strict=True)]

    config = write("r.yaml", "experts: {words: {kind: length_ratio}, gain: {kind: changed}}")
    return grs_rl.load_reward(config, experts={"gain": gain}, device="cpu")


def test_a_callable_is_an_expert(reward):
    assert reward(["We commenced"], ["Began"]) == [grs_rl.Score(3.5, {"words": 0.5, "gain": 7})]


def test_a_reward_answers_as_trl_asks(reward):
    chat = [[{"role": "assistant", "content": "Began\n"}]]
    assert reward(prompts=["We commenced"], completions=["Began"], completion_ids=[[1]]) == [3.5]
    assert reward(prompts=["Do it."], source=["We commenced"], completions=chat) == [3.5]


def test_trl_trains_on_a_reward_as_it_is(reward, tiny):
    import datasets
    import trl

    settings = trl.GRPOConfig(
        max_steps=1,
        num_generations=2,
        per_device_train_batch_size=2,
        max_completion_length=4,
        use_cpu=True,
        bf16=False,
        save_strategy="no",
    )
    data = datasets.Dataset.from_list([{"prompt": "The committee commenced its deliberations."}])
    trainer = trl.GRPOTrainer(tiny.gpt2, reward, settings, data)
    trainer.train()
    assert trainer.state.log_history[-1]["rewards/simplification/mean"] > 0


def test_a_device_that_is_not_here_is_refused():
    with pytest.raises(grs_rl.UsageError, match="the device 'cuda:99' is not available here"):
        grs_rl.load_reward("grs", device="cuda:99")
