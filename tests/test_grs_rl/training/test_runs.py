"""Run folders: stopping, resuming, and what they hold."""

import json
import os
import shutil
import signal
import sys
from pathlib import Path
from types import ModuleType

import pytest
import torch
from peft import PeftModel
from safetensors.torch import load_file
from transformers import AutoModelForSeq2SeqLM

import grs_rl
from grs_rl.cluster import Cluster
from grs_rl.config.recipes import recipe_config
from grs_rl.generation.seq2seq import Seq2Seq
from grs_rl.models import checkpoints
from grs_rl.models.checkpoints import resolve
from grs_rl.models.loading import load_merged
from grs_rl.scoring.store import ModelStore
from grs_rl.training import run_folder
from grs_rl.training.adapters import Adapter, trained_ranks
from grs_rl.training.launch import build_learner
from grs_rl.training.ppo.learner import PpoLearner
from grs_rl.training.run_folder import RunFolder
from tests.tiny import SENTENCES


def assert_same_run(first, second):
    a, b = (load_file(Path(run, "checkpoints", "last.safetensors")) for run in (first, second))
    assert any("value_head" in key and value.abs().sum() > 0 for key, value in a.items())
    torch.testing.assert_close(a, b, atol=0, rtol=0)
    assert logged(first) == logged(second)


def logged(run):
    lines = Path(run, "metrics.jsonl").read_text().splitlines()
    return [json.loads(line) | {"seconds": 0} for line in lines]


def during_step(monkeypatch, when, action):
    step = PpoLearner.step

    def interrupted(self, number, *rest):
        if number == when:
            action()
        return step(self, number, *rest)

    monkeypatch.setattr(PpoLearner, "step", interrupted)


@pytest.mark.parametrize(
    ("stop", "finetune", "name"),
    [
        (signal.SIGINT, "lora", "bart"),
        (signal.SIGTERM, "full", "bart"),
        (signal.SIGINT, "lora", "llama"),
    ],
)
def test_a_stopped_and_resumed_run_equals_an_unbroken_one(
    cli, ppo_config, monkeypatch, tiny, stop, finetune, name
):
    settings = ("--set", f"finetune={finetune}", "--set", f"model={getattr(tiny, name)}")
    train = ("train", ppo_config, *settings, "--out")
    assert cli(*train, "whole").status == 0
    during_step(monkeypatch, 2, lambda: os.kill(os.getpid(), stop))
    assert cli(*train, "broken").status == 128 + stop
    assert len(logged("broken")) == 2
    assert cli(*train, "broken", "--resume").status == 0
    assert_same_run("whole", "broken")


@pytest.mark.parametrize(("minutes", "saved"), [(1e-9, True), (60, False)])
def test_time_alone_brings_a_checkpoint(ppo_config, monkeypatch, minutes, saved):
    during_step(monkeypatch, 2, lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        grs_rl.train(ppo_config, "run", overrides={"checkpoint_minutes": minutes})
    assert RunFolder(Path("run")).checkpoint.is_file() == saved


def test_a_crash_loses_only_the_steps_since_the_last_checkpoint(ppo_config, monkeypatch):
    overrides = {"checkpoint_every": 2}
    grs_rl.train(ppo_config, "whole", overrides=overrides)
    with monkeypatch.context() as patch:
        during_step(patch, 4, lambda: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            grs_rl.train(ppo_config, "crashed", overrides=overrides)
    with Path("crashed/metrics.jsonl").open("a") as file:
        file.write('{"step": 4, "rew')
    grs_rl.train(ppo_config, "crashed", overrides=overrides, resume=True)
    assert_same_run("whole", "crashed")


def test_a_full_disk_leaves_the_last_checkpoint_usable(cli, ppo_config, monkeypatch):
    def fill_disk(tensors, path, metadata):
        path.write_bytes(b"half")
        raise OSError(28, "No space left on device", str(path))

    cli("train", ppo_config, "--out", "whole")
    cli("train", ppo_config, "--out", "run", "--steps", 2)
    with monkeypatch.context() as patch:
        patch.setattr(run_folder, "save_file", fill_disk)
        result = cli("train", ppo_config, "--out", "run", "--resume")
    assert result.status == 2
    assert result.err.endswith("No space left on device\n")
    assert cli("train", "ppo", "--out", "run", "--resume").status == 0
    assert_same_run("whole", "run")


def test_nothing_is_overwritten_by_accident(cli, refused, ppo_config, write):
    train = ("train", ppo_config, "--steps", 1, "--out")
    cli(*train, "run")
    assert "pass --resume" in refused(*train, "run")
    assert "different 'seed'" in refused(*train, "run", "--resume", "--seed", 5)
    assert "no run to resume" in refused(*train, "new", "--resume")
    assert "is not a run" in refused(*train, write("notes/a.txt", "mine").parent)
    description = json.loads(Path("run/run.json").read_text())
    assert (description["format"], description["seed"], description["world_size"]) == (2, 0, 1)


def test_resuming_on_changed_data_is_refused(cli, refused, ppo_config, write):
    train = ("train", ppo_config, "--input", write("in.txt", SENTENCES[0]), "--out", "run")
    cli(*train, "--steps", 1)
    write("in.txt", SENTENCES[1])
    assert "training data has changed" in refused(*train, "--resume")


def test_the_adapter_holds_both_loras_and_loads_with_plain_peft(ppo_config, tiny, tmp_path):
    first = grs_rl.train(ppo_config, "first", overrides={"steps": 2})
    recipe = recipe_config(ppo_config, [f"model={first}", "lora={rank: 2, layers: decoder}"], None)
    store = ModelStore(recipe)
    learner = build_learner(recipe, store, Cluster(store.runtime.device), RunFolder(Path("run")))
    learner.step(1, SENTENCES[:3], {})
    learner.trainable.export(tmp_path / "adapter")

    base = AutoModelForSeq2SeqLM.from_pretrained(tiny.bart)
    batch = learner.trainable.tokenizer(SENTENCES[:1], return_tensors="pt")
    untrained = base(**batch).logits
    loaded = PeftModel.from_pretrained(base, tmp_path / "adapter")
    config = loaded.peft_config["default"]
    assert {config.r, *config.rank_pattern.values()} == {4, 6}
    assert config.base_model_name_or_path == tiny.bart
    expected = learner.trainable.model(**batch).logits
    torch.testing.assert_close(loaded(**batch).logits, expected, atol=1e-4, rtol=0)
    assert (untrained - expected).abs().max() > 0.1


def test_keep_best_publishes_the_best_step_and_resumes_from_the_last(ppo_config, monkeypatch):
    grs_rl.train(ppo_config, "two", overrides={"steps": 2, "validation.every": 9})
    scores = iter([1.0, 0.1, 0.9, 0.5, 0.2])  # The first is the start's, which is never published.
    monkeypatch.setattr(PpoLearner, "validate", lambda _: {"reward": next(scores)})
    grs_rl.train(ppo_config, "best", overrides={"validation": {"every": 1, "keep_best": True}})
    two, best = (load_file(f"{run}/adapter/adapter_model.safetensors") for run in ("two", "best"))
    torch.testing.assert_close(two, best, atol=0, rtol=0)
    assert run_folder.RunFolder(Path("best")).load()[1]["step"] == 4


def test_the_start_is_validated_once_and_set_beside_the_end(cli, ppo_config, monkeypatch):
    scores = iter([0.25, 0.5, 0.75])
    monkeypatch.setattr(PpoLearner, "validate", lambda _: {"reward": next(scores)})
    train = ("train", ppo_config, "--out", "run", "--set", "validation.every=9", "--steps")
    assert "validation reward: 0.5000 (at the start 0.2500)" in cli(*train, 2).err
    assert "validation reward: 0.7500 (at the start 0.2500)" in cli(*train, 3, "--resume").err
    assert [line.get("start/reward") for line in logged("run")] == [0.25, None, None]


def test_the_closing_lines_are_of_the_published_step_and_its_sentences(
    cli, ppo_config, monkeypatch
):
    scores = iter([0.25, 0.75, 0.5])
    monkeypatch.setattr(PpoLearner, "validate", lambda _: {"reward": next(scores)})
    choosing = ("--set", "validation={every: 1, keep_best: true}", "--set", "precision=auto")
    said = cli("train", ppo_config, "--out", "run", "--steps", 2, *choosing).err
    held_out = len(SENTENCES) // 4
    assert f"step 1, on {held_out} held-out examples, which are too few to show progress" in said
    assert "validation reward: 0.7500 (at the start 0.2500)" in said
    assert json.loads(Path("run/run.json").read_text())["precision"] in ("bf16", "fp32")


def test_a_notebooks_reward_must_be_the_same_on_a_resume(ppo_config, monkeypatch):
    notebook = ModuleType("__main__")
    monkeypatch.setitem(sys.modules, "__main__", notebook)
    cell = (
        "def mine(_, texts):\n    return [part(t) for t in texts]\npart = lambda t: len(t) / SIZE"
    )

    def train(steps, code):
        exec(code, vars(notebook))
        overrides = {"reward.function": "__main__:mine", "steps": steps}
        grs_rl.train(ppo_config, "run", overrides=overrides, resume=steps > 1)

    train(1, f"SIZE = 9\n{cell}")
    train(2, f"\n\n{cell}")
    for change in (cell.replace("/", "*"), f"SIZE = 8\n{cell}"):
        with pytest.raises(grs_rl.UsageError, match="__main__:mine, which its reward uses, has"):
            train(3, change)
    assert len(logged("run")) == 2


def test_a_shipped_stage_lies_on_top_of_its_start(ppo_config, monkeypatch):
    monkeypatch.setattr(checkpoints, "SHIPPED", Path("shipped").resolve())
    shutil.copytree(grs_rl.train(ppo_config, "first") / "adapter", "shipped/start")
    run = grs_rl.train(ppo_config, "run", overrides={"model": "start", "lora.rank": 1})
    _, stage = Adapter.read(run / "adapter").parted(trained_ranks(RunFolder(run).load()[0]))
    assert set(stage.ranks.values()) == {1}
    stage.write(Path("shipped/a-stage"), "start")
    whole, stacked = (load_merged(resolve(name), "Seq2SeqLM") for name in (str(run), "a-stage"))
    torch.testing.assert_close(stacked.state_dict(), whole.state_dict())
    later = grs_rl.train(ppo_config, "later", overrides={"model": "a-stage", "steps": 1})
    assert set(Adapter.read(later / "adapter").ranks.values()) == {4 + 1 + 4}


def test_kept_steps_are_the_weights_of_a_shorter_run(ppo_config):
    grs_rl.train(ppo_config, "two", overrides={"steps": 2})
    run = grs_rl.train(ppo_config, "run", overrides={"steps": 5, "keep_every": 2})
    assert sorted(path.name for path in run.glob("step-*")) == ["step-2", "step-4"]
    two, kept = (
        load_file(f"{at}/adapter_model.safetensors") for at in ("two/adapter", "run/step-2")
    )
    torch.testing.assert_close(two, kept, atol=0, rtol=0)


def test_a_prefix_is_read_in_training_and_stays_with_the_weights(cli, ppo_config, monkeypatch):
    read, source_ids = set(), Seq2Seq.source_ids

    def noting(model, texts):
        found = source_ids(model, texts)
        read.update(model.text(ids)[:5] for ids in found)
        return found

    monkeypatch.setattr(Seq2Seq, "source_ids", noting)
    grs_rl.train(ppo_config, "run", overrides={"steps": 1, "prefix": "easy: "})
    assert cli("export", "run", "--out", "merged").status == 0
    assert "Put `easy: ` before every input." in Path("merged/README.md").read_text()
    read.clear()
    in_torch = {"safety_net": False, "precision": "fp32"}
    grs_rl.load("merged", overrides=in_torch)(SENTENCES[:1])
    assert read == {"easy:"}
    grs_rl.load("merged", overrides=in_torch | {"prefix": ""})(SENTENCES[:1])
    assert read == {"easy:", SENTENCES[0][:5]}
