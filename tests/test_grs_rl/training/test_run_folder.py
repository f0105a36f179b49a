"""Which changes of its examples a run survives."""

import json
import os
from pathlib import Path

import pytest

from grs_rl import UsageError
from grs_rl.config.recipes import recipe_config
from grs_rl.training.run_folder import RunFolder

RUN = RunFolder(Path("run"))
REFUSAL = "its training data has changed"
OLD_FACTS = {"format": 1, "starting model": "start", "training data": "b78c88a2"}
OLD_CONFIG = """
kind: acceptability
model: FacebookAI/roberta-base
batch_size: 32
optimizer: {learning_rate: 0.0009}
data: {sentences: mine.txt}
"""


def begun(name, *settings, earlier_corpora=True):
    recipe = recipe_config(name, settings, None)
    RUN.describe(recipe, 1, "start", ["old"])
    if earlier_corpora:
        description = json.loads(Path("run/run.json").read_text())
        del description["corpora"]
        Path("run/run.json").write_text(json.dumps(description))
    return recipe


@pytest.mark.parametrize("name", ["ppo", "distill", "paraphraser", "simplicity", "mlm", "grpo"])
def test_new_default_corpora_are_a_warning_once(name, caplog):
    recipe = begun(name)
    for _ in range(2):
        RUN.describe(recipe, 1, "start", ["new"])
    assert caplog.messages == [
        "the default corpora have changed since run began; it goes on with the new ones"
    ]


def test_the_same_examples_are_no_warning(caplog):
    RUN.describe(begun("ppo"), 1, "start", ["old"])
    assert caplog.messages == []


def test_other_examples_from_the_same_corpora_are_refused():
    recipe = begun("ppo", earlier_corpora=False)
    with pytest.raises(UsageError, match=REFUSAL):
        RUN.describe(recipe, 1, "start", ["new"])


def test_new_corpora_do_not_excuse_another_starting_model():
    recipe = begun("ppo")
    with pytest.raises(UsageError, match="its starting model has changed"):
        RUN.describe(recipe, 1, "other", ["new"])


@pytest.mark.parametrize(
    "settings",
    [
        ("ppo", "data.input=mine.txt"),
        ("ppo", "data.corpus=newsela"),
        ("simplicity", "data.simple=a.txt", "data.complex=b.txt"),
        ("simplicity", "data.corpora=[newsela]"),
    ],
)
def test_changed_data_of_the_users_own_is_refused(settings):
    recipe = begun(*settings)
    with pytest.raises(UsageError, match=REFUSAL):
        RUN.describe(recipe, 1, "start", ["new"])


def test_a_users_file_beside_the_corpora_must_be_the_same(write, caplog):
    write("mine.txt", "A sentence.")
    recipe = begun("acceptability", "data.sentences=mine.txt")
    write("mine.txt", "Another.")
    with pytest.raises(UsageError, match=REFUSAL):
        RUN.describe(recipe, 1, "start", ["new"])
    write("mine.txt", "A sentence.")
    RUN.describe(recipe, 1, "start", ["new"])
    assert "default corpora have changed" in caplog.text


def test_in_a_run_with_no_digest_of_it_it_must_be_older_than_the_run(write, caplog):
    own = write("mine.txt", "A sentence.")
    write("run/run.json", json.dumps(OLD_FACTS))
    recipe = recipe_config(write("run/config.yaml", OLD_CONFIG), (), None)
    began = Path("run/run.json").stat().st_mtime
    os.utime(own, (began + 5, began + 5))
    with pytest.raises(UsageError, match=REFUSAL):
        RUN.describe(recipe, 1, "start", ["new"])
    os.utime(own, (began - 5, began - 5))
    RUN.describe(recipe, 1, "start", ["new"])
    assert "default corpora have changed" in caplog.text
