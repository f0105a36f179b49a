"""What the first release stored still opens. `first_release/README.md` says how it was made."""

import json
import shutil
from pathlib import Path

import pytest
import yaml

import grs_rl
from grs_rl.config.recipes import recipe_config
from grs_rl.config.rewards import reward_config
from grs_rl.models import checkpoints, hub
from grs_rl.scoring.signature import signature
from grs_rl.storage.files import digest_of
from grs_rl.systems.assembly import system_config

STORED = Path(__file__).with_name("first_release")
EXPECTED = json.loads((STORED / "expected.json").read_text())
CONFIGS = yaml.safe_load((STORED / "configs.yaml").read_text())
FIRST_WEIGHTS = {"paraphraser": "a5314eef683f", "first_policy": "9f91d37a62fa"}
READERS = {
    "systems": system_config,
    "rewards": reward_config,
    "recipes": lambda path: recipe_config(path, (), None),
}


@pytest.fixture(autouse=True)
def stored(isolated):
    shutil.copytree(STORED, ".", dirs_exist_ok=True)


def texts(system):
    simplify = grs_rl.load(system, overrides={"safety_net": False, "precision": "fp32"})
    return [result.text for result in simplify(Path("in.txt").read_text().splitlines())]


def test_the_yardstick_keeps_its_signature(monkeypatch, write):
    """The shipped adapters on stand-in base models, since a hub may replace its files."""
    write("config.json", "{}")
    folder = write("model.safetensors", "weights").parent
    monkeypatch.setattr(hub, "fetch", lambda name: folder)
    assert signature(reward_config("grs")) == "322aa0f2"


def test_its_run_folder_gives_the_same_text_and_exports(cli):
    assert cli("export", "run", "--out", "merged").status == 0
    assert texts("run") == texts("merged") == EXPECTED["texts"] != texts("bart")


def test_its_run_resumes_and_names_the_code_that_it_runs(cli):
    earlier = Path("run/metrics.jsonl").read_text().splitlines()
    result = cli("train", "ppo", "--out", "run", "--resume", "--steps", 3)
    assert result.status == 0, result.err
    assert "warning: run does not record who made it, and resuming it runs mine.py:" in result.err
    *same, new = Path("run/metrics.jsonl").read_text().splitlines()
    assert (same, json.loads(new)["step"]) == (earlier, 3)


def test_its_run_resumes_from_a_file_whose_preset_has_changed(cli, refused, write):
    train = ("train", "mine.yaml", "--out", "run", "--resume", "--steps", 3)
    write("mine.yaml", "extends: ppo\nbatch_size: 4")
    assert "different 'batch_size'" in refused(*train)
    write("mine.yaml", "extends: ppo\nbatch_size: 3")
    assert cli(*train).status == 0


def test_a_run_from_shipped_weights_resumes_on_them_after_they_are_replaced(cli, monkeypatch):
    monkeypatch.setattr(checkpoints, "SHIPPED", Path("shipped").resolve())
    shutil.copytree("run/adapter", "shipped/policy")
    train = ("train", "run/config.yaml", "--set", "model=policy", "--steps")
    assert cli(*train, 2, "--out", "whole").status == cli(*train, 1, "--out", "part").status == 0

    shutil.move("shipped/policy", "shipped/first_policy")
    shutil.copytree("whole/adapter", "shipped/policy")
    assert cli(*train, 2, "--out", "part", "--resume").status == 0
    whole, part = (Path(run, "adapter/adapter_model.safetensors") for run in ("whole", "part"))
    assert whole.read_bytes() == part.read_bytes()


@pytest.mark.parametrize("name", FIRST_WEIGHTS)
def test_the_weights_that_its_runs_began_from_still_ship(name):
    weights = checkpoints.SHIPPED / name / "adapter_model.safetensors"
    assert digest_of(weights).startswith(FIRST_WEIGHTS[name])


def test_its_interrupted_job_ends_with_the_whole_output(cli):
    assert cli("simplify", "--system", "identity", "-i", "in.txt", "-o", "out.txt").status == 0
    assert Path("out.txt").read_text() == Path("in.txt").read_text()
    assert list(Path().glob("out.txt.*")) == []


@pytest.mark.parametrize("name", CONFIGS)
def test_its_configs_keep_every_setting(write, name):
    read = READERS[name.partition("/")[0]](write("own.yaml", yaml.safe_dump(CONFIGS[name])))
    assert kept(read.model_dump(mode="json"), CONFIGS[name]) == CONFIGS[name]


def kept(now, then):
    return {key: kept(now[key], then[key]) for key in then} if isinstance(then, dict) else now
