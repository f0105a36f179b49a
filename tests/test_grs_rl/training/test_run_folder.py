"""Which changes of its examples a run survives."""

import json
import os
from pathlib import Path

import pytest

from grs_rl import UsageError
from grs_rl.config.recipes import recipe_config
from grs_rl.datasets.paraphrases import read_pairs
from grs_rl.training.run_folder import RunFolder

RUN = RunFolder(Path("run"))
REFUSAL = "its training data has changed"
FIRST_RELEASE_CONFIG = """
kind: paraphraser
model: facebook/bart-base
batch_size: 32
optimizer: {learning_rate: 0.0009}
data:
  meaning_model: sentence-transformers/all-MiniLM-L6-v2
  substitution_model: google-bert/bert-base-uncased
"""
FIRST_RELEASE_FACTS = {"format": 1, "starting model": "start", "training data": "b78c88a2"}


def stored_by_the_first_release(write, more_data=""):
    write("run/run.json", json.dumps(FIRST_RELEASE_FACTS))
    write("run/config.yaml", FIRST_RELEASE_CONFIG + more_data)
    recipe = recipe_config("paraphraser", (), RUN.path)
    RUN.check(recipe, resume=True)
    return recipe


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
    recipe = begun("paraphraser", "data.sentences=mine.txt")
    write("mine.txt", "Another.")
    with pytest.raises(UsageError, match=REFUSAL):
        RUN.describe(recipe, 1, "start", ["new"])
    write("mine.txt", "A sentence.")
    RUN.describe(recipe, 1, "start", ["new"])
    assert "default corpora have changed" in caplog.text


def test_in_a_run_of_the_first_release_it_must_be_older_than_the_run(write, caplog):
    own = write("mine.txt", "A sentence.")
    recipe = stored_by_the_first_release(write, "  sentences: mine.txt\n")
    began = Path("run/run.json").stat().st_mtime
    os.utime(own, (began + 5, began + 5))
    with pytest.raises(UsageError, match=REFUSAL):
        RUN.describe(recipe, 1, "start", ["new"])
    os.utime(own, (began - 5, began - 5))
    RUN.describe(recipe, 1, "start", ["new"])
    assert "default corpora have changed" in caplog.text


def test_a_run_that_began_with_mrpc_among_the_defaults_goes_on_without_it(
    write, monkeypatch, caplog
):
    for name in ("parabank2", "wmt_mt", "wmt_human", "mrpc"):
        write(f"data/paraphrase/{name}.tsv", f"From {name}.\tA paraphrase.\n")
    monkeypatch.setenv("GRS_RL_DATA", "data")
    recipe = stored_by_the_first_release(write)
    pairs = read_pairs(recipe.data)
    assert [source for source, _ in pairs] == ["From parabank2.", "From wmt_mt.", "From wmt_human."]
    RUN.describe(recipe, 1, "start", pairs)
    assert "default corpora have changed" in caplog.text


def test_a_run_that_names_mrpc_reads_the_users_copy_or_says_that_it_is_missing(write, refused):
    recipe = stored_by_the_first_release(write, "  input: data/paraphrase/mrpc.tsv\n")
    assert "data/paraphrase/mrpc.tsv" in refused("train", "paraphraser", "--out", "run", "--resume")
    write("data/paraphrase/mrpc.tsv", "It rained.\tRain fell.\n")
    assert read_pairs(recipe.data) == [("It rained.", "Rain fell.")]
