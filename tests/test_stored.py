"""What each release stored still opens. `stored/README.md` says how it was made."""

import json
import shutil
from pathlib import Path

import pytest
import torch
import yaml
from safetensors.torch import load_file

import grs_rl
from grs_rl.config.loading import read_tree
from grs_rl.config.recipes import recipe_config
from grs_rl.config.rewards import reward_config
from grs_rl.models import checkpoints, hub
from grs_rl.scoring.signature import signature
from grs_rl.systems.assembly import system_config
from grs_rl.training.adapters import Adapter

STORED = Path(__file__).with_name("stored")
RELEASES = ("b7b8158", "d80b1f9")
CONFIGS = {
    f"{release}/{name}": config
    for release in RELEASES
    for name, config in yaml.safe_load((STORED / release / "configs.yaml").read_text()).items()
}
READERS = {
    "systems": system_config,
    "rewards": reward_config,
    "recipes": lambda path: recipe_config(path, (), None),
}
RESUME = ("train", "ppo", "--out", "run", "--resume", "--trust-code", "--steps")


def unpack(release):
    shutil.copytree(STORED, ".", dirs_exist_ok=True)
    shutil.copytree(release, ".", dirs_exist_ok=True)


def texts(system):
    simplify = grs_rl.load(system, overrides={"safety_net": False, "precision": "fp32"})
    return [result.text for result in simplify(Path("in.txt").read_text().splitlines())]


def test_the_thesis_reward_keeps_its_signature(monkeypatch, write):
    """The shipped adapters on stand-in base models, since a hub may replace its files."""
    write("config.json", "{}")
    folder = write("model.safetensors", "weights").parent
    monkeypatch.setattr(hub, "fetch", lambda name: folder)
    assert signature(reward_config("grs")) == "322aa0f2"


@pytest.mark.parametrize("release", RELEASES)
def test_a_run_gives_the_same_text_and_exports_whatever_its_recipe_says(cli, write, release):
    unpack(release)
    write("run/config.yaml", "- no recipe")
    assert cli("export", "run", "--out", "merged").status == 0
    expected = json.loads(Path("expected.json").read_text())["texts"]
    assert texts("run") == texts("merged") == expected != texts("bart")


@pytest.mark.parametrize(("release", "warned"), [("b7b8158", False), ("d80b1f9", True)])
def test_a_steered_run_warns_that_it_will_edit_less(cli, release, warned):
    unpack(release)
    result = cli("simplify", "We go.", "--system", "run", "--set", "safety_net=false")
    assert (result.status, result.err.count("it will edit less")) == (0, warned)


@pytest.mark.parametrize(
    ("release", "gone"),
    [("b7b8158", []), ("d80b1f9", ["credit", "attempt_target", "entropy_target", "copy_bonus"])],
)
def test_a_run_resumes_in_format_2_and_names_what_is_gone(cli, monkeypatch, release, gone):
    unpack(release)
    monkeypatch.setattr(checkpoints, "SHIPPED", Path("shipped").resolve())
    shutil.copytree("run/adapter", "shipped/paraphraser")  # Not the weights that it began from.
    earlier, config = (Path("run", n).read_text() for n in ("metrics.jsonl", "config.yaml"))
    result = cli(*RESUME, 3)
    assert result.status == 0, result.err
    said = [line for line in result.err.splitlines() if "no longer exists" in line]
    assert [line.split("'")[1] for line in said] == [f"ppo.{key}" for key in gone] + [
        "student"
    ] * bool(gone)
    *same, new = Path("run/metrics.jsonl").read_text().splitlines()
    assert (same, json.loads(new)["step"]) == (earlier.splitlines(), 3)
    assert json.loads(Path("run/run.json").read_text())["format"] == 2
    assert Path("run/config-format-1.yaml").read_text() == config
    again = cli(*RESUME, 4)
    assert (again.status, "warning" in again.err.replace("warning: step", "")) == (0, False)
    if gone:
        found, began = (
            Adapter.read(Path(at)).weights for at in ("run/start", "b7b8158/run/adapter")
        )
        torch.testing.assert_close(found, began, atol=0, rtol=0)


@pytest.mark.parametrize("release", RELEASES)
def test_a_strangers_run_does_not_run_its_code(cli, release):
    unpack(release)
    result = cli("train", "ppo", "--out", "run", "--resume", "--steps", 3)
    assert (result.status, result.err.endswith("add --trust-code\n")) == (2, True)


def test_a_run_resumes_from_a_file_whose_preset_has_changed(cli, refused, write):
    unpack("b7b8158")
    train = ("train", "mine.yaml", *RESUME[2:], 3)
    write("mine.yaml", "extends: ppo\nbatch_size: 4")
    assert "different 'batch_size'" in refused(*train)
    write("mine.yaml", "extends: ppo\nbatch_size: 3")
    assert cli(*train).status == 0


def test_a_run_from_shipped_weights_resumes_on_them_after_they_are_replaced(cli, monkeypatch):
    unpack("b7b8158")
    monkeypatch.setattr(checkpoints, "SHIPPED", Path("shipped").resolve())
    shutil.copytree("run/adapter", "shipped/policy")
    train = ("train", "run/config.yaml", "--set", "model=policy", "--set", "lora.skip_layers=0")
    assert cli(*train, "--steps", 2, "--out", "whole").status == 0
    assert cli(*train, "--steps", 1, "--out", "part").status == 0

    shutil.copytree("whole/adapter", "shipped/policy", dirs_exist_ok=True)
    assert cli(*train, "--steps", 2, "--out", "part", "--resume").status == 0
    whole, part = (
        load_file(f"{run}/adapter/adapter_model.safetensors") for run in ("whole", "part")
    )
    torch.testing.assert_close(whole, part, atol=0, rtol=0)


def test_a_run_on_the_word_lists_resumes_on_the_guards_and_the_judge(cli, tiny):
    unpack("b7b8158")
    config = yaml.safe_load(Path("run/config.yaml").read_text())
    experts = {"logic": {"kind": "same_logic"}, "easier": {"kind": "easier_words", "weight": 2}}
    Path("run/config.yaml").write_text(yaml.safe_dump(config | {"reward": {"experts": experts}}))
    result = cli(*RESUME, 3)
    assert (result.status, "the experts logic no longer exist" in result.err) == (0, True)
    now = recipe_config("run/config.yaml", (), None).reward.experts
    assert {"same_negation", "soundness"} < now.keys()
    assert (now["easier"].kind, now["easier"].power) == ("ease", 1)


def test_an_interrupted_job_ends_with_the_whole_output(cli):
    unpack("b7b8158")
    assert cli("simplify", "--system", "identity", "-i", "in.txt", "-o", "out.txt").status == 0
    assert Path("out.txt").read_text() == Path("in.txt").read_text()
    assert list(Path().glob("out.txt.*")) == []


@pytest.mark.parametrize("name", CONFIGS)
def test_a_config_keeps_every_setting_that_no_warning_names(write, caplog, name):
    read = READERS[name.split("/")[1]](write("own.yaml", yaml.safe_dump(CONFIGS[name])))
    now, said = dict(leaves(read.model_dump(mode="json"))), " ".join(caplog.messages)
    idle = (None, 0, [], "sample", 0.01, "open")
    lost = [
        path
        for path, value in leaves(CONFIGS[name])
        if now.get(path) != value and (path in now or value not in idle)
        if not any(
            str(part).strip("[]") in said for part in (*path[-2:], value) if part not in SECTIONS
        )
    ]
    assert lost == []


SECTIONS = ("ppo", "data", "teachers", "experts", "ramp", "kind", "model")


def leaves(tree, path=()):
    if not isinstance(tree, dict):
        return [(path, tree)]
    return [leaf for key, value in tree.items() for leaf in leaves(value, (*path, key))]


def test_a_judges_config_loses_only_the_rounds_that_are_gone(write, caplog):
    own = write("mine.yaml", "extends: judge\ndata: {rounds: [drafts, round-3, cuts]}")
    assert recipe_config(own, (), None).data.rounds == ("round-3",)
    assert caplog.text.count("no longer exists") == 2


@pytest.mark.parametrize(("start", "stays"), [("judged", False), ("both.yaml", True)])
def test_a_reward_that_removed_faithfulness_has_no_soundness_in_its_place(write, start, stays):
    write("both.yaml", "extends: judged\nexperts: {faithfulness: {kind: faithfulness}}")
    own = write("mine.yaml", f"extends: {start}\nexperts: {{faithfulness: null}}")
    experts = read_tree("reward", own)["experts"]
    assert ("faithfulness" in experts, "soundness" in experts) == (False, stays)


def test_a_reward_that_adjusted_faithfulness_adjusts_soundness(write):
    own = write("mine.yaml", "extends: judged\nexperts: {faithfulness: {model: runs/judge}}")
    assert reward_config(own) == reward_config("judged", ["experts.soundness.model=runs/judge"])


def test_a_file_that_extends_what_is_gone_takes_its_successor(write, caplog):
    text = "extends: first-policy\nreward: {extends: guarded, experts: {support: {floor: 0.1}}}"
    assert system_config(write("mine.yaml", text)) == system_config("policy")
    assert "'first-policy' no longer exists: use 'policy'" in caplog.text


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("simplify Go. --system first-policy", "use 'policy'"),
        ("simplify Go. --set model=first_policy", "use 'policy'"),
        ("export student --out merged", "use 'paraphraser'"),
        ("simplify Go. --set copy_bonus=-2", "logits are not steered"),
        ("simplify Go. --set reward=guarded", "use 'judged'"),
        ("train ppo --out run --set reward.experts.faithfulness.power=2", "use 'soundness'"),
        ("train student --out run", "use 'distill'"),
        ("train ppo --out run --set ppo.credit=edit", "put what you want in the reward"),
        ("train ppo --out run --set reward.experts.ease.weight=2", "as its power"),
        ("train ppo --out run --set reward.experts.x.kind=same_logic", "the guards and the judge"),
    ],
)
def test_what_is_gone_is_refused_where_it_is_typed_with_its_upgrade_step(refused, typed, advice):
    said = refused(*typed.split())
    assert ("no longer exists" in said, advice in said) == (True, True)
