"""A run ends with sound weights or with an error, and runs no code unasked."""

import json
import os
import shutil
import subprocess
import sys
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest
from accelerate.utils import LoggerType

import grs_rl
from tests.tiny import SENTENCES

RESUME = ("train", "ppo", "--out", "run", "--resume", "--steps", 3)
NOISY = "from pathlib import Path\nPath('ran').touch()\n"


@pytest.fixture
def train(cli, ppo_config):
    return lambda *more: cli("train", ppo_config, "--out", "run", "--steps", 2, *more)


def reward_that(write, body, header=""):
    write("my_reward.py", f"{header}\ndef letter_e(sources, texts):\n    {body}\n")


def stored():
    return {path: path.read_bytes() for path in Path("run").rglob("*.safetensors")}


def strictly(text):
    return json.loads(text, parse_constant=pytest.fail)


def test_a_second_job_cannot_train_into_the_same_folder(train, write, ppo_config):
    second = [sys.executable, "-m", "grs_rl", *map(str, RESUME)]
    once = f"""
import os, subprocess
def interfere():
    if not os.path.exists("second.txt"):
        with open("second.txt", "w") as file:
            subprocess.run({second}, stderr=file)
"""
    reward_that(write, "interfere(); return [len(t) for t in texts]", once)
    assert train().status == 0
    assert "another job is writing run" in Path("second.txt").read_text()
    assert len(Path("run/metrics.jsonl").read_text().splitlines()) == 2


def test_a_lock_left_by_a_killed_job_blocks_nothing(train, write):
    write("run/.lock", "")
    assert train().status == 0
    assert not Path("run/.lock").exists()


def test_weights_without_a_checkpoint_are_not_trained_over(train, refused):
    train()
    Path("run/checkpoints/last.safetensors").unlink()
    before = stored()
    assert "has weights but no checkpoint" in refused(*RESUME)
    assert stored() == before


def test_a_huge_reward_stops_the_run_and_keeps_what_was_saved(train, cli, write, monkeypatch):
    scale = "float(os.environ.get('SCALE', 1))"
    reward_that(write, f"return [{scale} * (len(t) + 1) for t in texts]", "import os")
    train()
    before = stored()
    monkeypatch.setenv("SCALE", "1e40")
    result = cli(*RESUME)
    assert (result.status, stored()) == (2, before)
    assert "step 3 gave a gradient that is not finite" in result.err


@pytest.mark.parametrize("stop", ["raise BrokenPipeError(32, 'Broken pipe')", "raise SystemExit"])
def test_a_reward_that_breaks_off_is_an_error(write, stop):
    reward_that(write, stop)
    files = ["--sources", write("a.txt", "A b."), "--outputs", "a.txt"]
    reward = ["--reward", write("r.yaml", "function: my_reward.py:letter_e")]
    done = subprocess.run(
        [sys.executable, "-m", "grs_rl", "score", *files, *reward], capture_output=True
    )
    assert (done.returncode, done.stderr.count(b"\n")) == (2, 1)


def test_a_part_that_is_not_a_number_is_written_as_null(train, cli, write):
    body = "return [Score(len(t), {'odd': float('nan')}) for t in texts]"
    reward_that(write, body, "from grs_rl import Score")
    train()
    lines = map(strictly, Path("run/metrics.jsonl").read_text().splitlines())
    assert [line["reward/odd"] for line in lines] == [None, None]
    data = ("--sources", write("a.txt", SENTENCES[0]))
    data += ("--reward", write("r.yaml", "function: my_reward.py:letter_e"))
    assert (
        strictly(cli("score", *data, "--outputs", "a.txt", "--format", "jsonl").out)["odd"] is None
    )
    assert cli("compare", "run", *data, "--out", "out").status == 0
    assert strictly(Path("out/results.json").read_text())["systems"][1]["reward"] >= 0


@pytest.mark.parametrize("changed", ["my_reward.py", "scales.py"])
def test_a_run_does_not_resume_on_a_changed_reward(train, refused, write, monkeypatch, changed):
    monkeypatch.syspath_prepend(write("scales.py", "SCALE = 1\n").parent)
    reward_that(write, "return [SCALE * len(t) for t in texts]", "from scales import SCALE")
    train()
    write(changed, Path(changed).read_text() + "\nSCALE = 2\n")
    assert f"{changed}, which its reward uses, has changed" in refused(*RESUME)


def test_a_run_does_not_resume_on_a_changed_classifier(train, refused, tiny):
    shutil.copytree(tiny.roberta, "mine")
    train("--set", "reward={function: null, experts: {s: {kind: simplicity, model: ./mine}}}")
    shutil.copytree(tiny.nli, "mine", dirs_exist_ok=True)
    assert "./mine, which its reward uses, has changed" in refused(*RESUME)


def test_a_reward_that_extends_the_import_path_resumes_until_its_helper_changes(
    train, cli, refused, write, monkeypatch
):
    write("lib/far_scales.py", "SCALE = 1\n")
    header = "import sys\nsys.path.insert(0, 'lib')\nfrom far_scales import SCALE"
    reward_that(write, "return [SCALE * len(t) for t in texts]", header)
    with monkeypatch.context() as first_process:
        first_process.setattr(sys, "path", list(sys.path))
        train()
        del sys.modules["far_scales"]
    monkeypatch.setattr(sys, "path", list(sys.path))
    assert cli(*RESUME).status == 0
    write("lib/far_scales.py", "SCALE = 2\n")
    assert "far_scales.py, which its reward uses, has changed" in refused(*RESUME)


def test_a_change_in_our_own_code_only_warns(train, cli, write):
    train()
    write("run/run.json", json.dumps(json.loads(Path("run/run.json").read_text()) | {"code": "0"}))
    result = cli(*RESUME)
    assert result.status == 0
    assert "warning: grs-rl or a library has changed since run was last trained" in result.err


def test_code_in_someone_elses_run_waits_for_a_flag(train, cli, refused, write, monkeypatch):
    reward_that(write, "return [len(t) for t in texts]", NOISY)
    with monkeypatch.context() as other:
        other.setenv("XDG_DATA_HOME", str(Path("someone else").resolve()))
        other.setenv("HOME", str(Path("someone else").resolve()))
        train()
    Path("ran").unlink()
    assert "my_reward.py:letter_e; read that first, then add --trust-code" in refused(*RESUME)
    assert not Path("ran").exists()
    assert cli(*RESUME, "--trust-code").status == 0
    assert cli(*RESUME, "--steps", 4).status == 0


def test_ones_own_origin_does_not_vouch_for_other_code(train, refused, write):
    train()
    facts = json.loads(Path("run/run.json").read_text())
    facts.pop("reward", None)
    write("run/run.json", json.dumps(facts))
    reward_that(write, "return [0] * len(texts)", NOISY)
    assert "--trust-code" in refused(*RESUME)
    assert not Path("ran").exists()


@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("checkpoints/last.safetensors", RESUME),
        ("run.json", RESUME),
        ("config.yaml", RESUME),
        ("metrics.jsonl", RESUME),
        ("run.json", ("export", "run", "-o", "merged")),
        ("adapter/adapter_config.json", ("simplify", "We go.", "--system", "run")),
        ("adapter/adapter_model.safetensors", ("simplify", "We go.", "--system", "run")),
        ("metrics.jsonl", ("compare", "run", "--sources", "my_reward.py", "--out", "out")),
    ],
)
def test_a_damaged_file_is_named(train, refused, name, command):
    train()
    path = Path("run", name)
    path.write_bytes(path.read_bytes()[:40] + b"\n{}\n" * name.endswith(".jsonl"))
    assert f"run/{name} is " in refused(*command)


@pytest.mark.parametrize("name", ["model.safetensors", "config.json", "tokenizer.json"])
def test_a_damaged_model_file_is_named(refused, tiny, name):
    path = Path(shutil.copytree(tiny.bart, "model"), name)
    path.write_bytes(path.read_bytes()[:-40])
    assert f"model/{name} is damaged" in refused("simplify", "We go.", "--system", "model")


def test_weights_are_written_as_the_umask_says(train, cli):
    usual = os.umask(0o027)
    try:
        train()
        cli("export", "run", "--out", "merged")
    finally:
        os.umask(usual)
    weights = [*stored(), Path("merged/model.safetensors")]
    assert [path.stat().st_mode & 0o777 for path in weights] == [0o640] * 3


def test_a_resumed_run_is_the_same_run_to_wandb(ppo_config, monkeypatch):
    wandb = MagicMock(__spec__=ModuleSpec("wandb", None))
    monkeypatch.setitem(sys.modules, "wandb", wandb)
    monkeypatch.setattr("accelerate.tracking.get_available_trackers", lambda: [LoggerType.WANDB])
    for steps, resume in ((1, False), (2, True)):
        grs_rl.train(
            ppo_config, "run", overrides={"steps": steps, "trackers": ["wandb"]}, resume=resume
        )
    first, second = (SimpleNamespace(**call.kwargs) for call in wandb.init.call_args_list)
    assert vars(first).get("id", 1) == vars(second).get("id", 2)
    assert (second.resume, second.config["steps"]) == ("allow", 2)
