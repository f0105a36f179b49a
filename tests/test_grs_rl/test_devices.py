"""What differs on a GPU, as far as a CPU can show it."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
import torch
from torch.utils import backend_registration
from transformers import AutoTokenizer

from grs_rl.cluster import Cluster, choose_device
from grs_rl.config.recipes import Optimizer
from grs_rl.errors import UsageError
from grs_rl.models.runtime import Runtime
from grs_rl.training.optimisation import Updater
from tests.tiny import SENTENCES


@pytest.fixture
def four_gpus(monkeypatch):
    monkeypatch.setattr(torch.accelerator, "current_accelerator", lambda **_: torch.device("cuda"))
    monkeypatch.setattr(torch.accelerator, "device_count", lambda: 4)
    monkeypatch.setenv("LOCAL_RANK", "2")
    monkeypatch.delenv("ACCELERATE_USE_CPU", raising=False)


@pytest.mark.parametrize(
    ("name", "chosen"),
    [("auto", "cuda:2"), ("cuda", "cuda:2"), ("cuda:0", "cuda:0"), ("cpu", "cpu")],
)
def test_a_rank_takes_its_own_gpu_unless_one_is_named(four_gpus, name, chosen):
    assert choose_device(name) == torch.device(chosen)


@pytest.mark.parametrize("name", ["cuda:4", "mps"])
def test_a_device_that_is_not_there_is_refused(four_gpus, name):
    with pytest.raises(UsageError, match="not available"):
        choose_device(name)


def test_fp16s_scale_survives_a_resume():
    def updater():
        layer, runtime = torch.nn.Linear(1, 1), Runtime(torch.device("cpu"), torch.float16)
        return layer, Updater(layer, Optimizer(learning_rate=0.1), runtime, Cluster(runtime.device))

    (layer, first), (_, second) = updater(), updater()
    first.update(1, [layer.weight.sum() * torch.inf])
    first.update(2, [layer.weight.sum()])
    second.restore(first.state())
    resumed = second.state()
    assert (resumed["scaler/scale"], resumed["scaler/_growth_tracker"]) == (2**15, 1)


@pytest.fixture
def pretending():
    """Runs commands on the pretend device, and gives each one's output and reads by the host."""
    if not hasattr(backend_registration, "_setup_privateuseone_for_python_backend"):
        pytest.skip("this torch has no hook for a device written in Python")

    def run(*commands):
        script = [sys.executable, Path(__file__).parents[1] / "pretend_device.py"]
        asked = json.dumps([list(map(str, command)) for command in commands])
        done = subprocess.run(script, input=asked, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        found = re.findall(r"(?ms)(.*?)^reads (\d+)\n", done.stdout)
        return [(text, int(reads)) for text, reads in found]

    return run


def test_decoding_on_a_device_gives_the_cpus_text_and_seldom_waits(pretending, cli, parrot, tiny):
    plain = ["--set=safety_net=false", "--set=precision=fp32", "--no-split"]
    greedy = ["simplify", "--system", parrot, *plain, *SENTENCES[:12]]
    commands = [
        greedy,
        [*greedy, "--set=beams=3"],
        ["simplify", "--system", tiny.t5, *plain, "Go."],
    ]
    found = pretending(*commands)
    assert [text for text, _ in found] == [cli(*command).out for command in commands]
    text, reads = found[0]
    longest = max(map(len, AutoTokenizer.from_pretrained(tiny.bart)(text.splitlines()).input_ids))
    assert longest <= reads <= 3 * longest + 30  # However many sentences there are.


def test_rewards_and_training_run_on_a_device(pretending, cli, tiny, write, ppo_config):
    models = {"faithfulness": tiny.judge, "entailment": tiny.nli, "fluency": tiny.gpt2}
    models |= {"simplicity": tiny.roberta, "acceptability": tiny.deberta, "meaning": tiny.bert}
    experts = {kind: {"kind": kind, "model": model} for kind, model in models.items()}
    score = [
        "score",
        "--reward",
        write("r.yaml", json.dumps({"experts": experts})),
        "--format=jsonl",
    ]
    score += ["--sources", write("a.txt", SENTENCES[0]), "--outputs", write("b.txt", SENTENCES[1])]
    ppo = ["train", ppo_config, "--out=run", "--set=batch_size=1"]
    (scored, _), *_ = pretending(score, [*ppo, "--steps=1"], [*ppo, "--steps=2", "--resume"])
    found, expected = (
        {kind: json.loads(text)[kind] for kind in models} for text in (scored, cli(*score).out)
    )
    assert found == pytest.approx(expected, rel=1e-3)
    assert len(Path("run/metrics.jsonl").read_text().splitlines()) == 2
