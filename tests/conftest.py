import logging
import os
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import settings

from grs_rl.cli import main

settings.register_profile("seeded", derandomize=True, max_examples=150, deadline=None)
settings.load_profile("seeded")

SHARED_DATA = Path(__file__).parents[2] / "shared" / "data"
PLAIN_REWARD = """
def letter_e(sources, candidates):
    return [text.count("e") / (len(text) + 5) for text in candidates]
"""


@pytest.fixture(autouse=True)
def isolated(tmp_path, tmp_path_factory, monkeypatch):
    """Each test has its own working directory and no corpora, and leaves logging as it was."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GRS_RL_DATA", "")
    monkeypatch.setenv("GRS_RL_ENGINE", str(tmp_path_factory.getbasetemp() / "engine"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path_factory.getbasetemp() / "user"))
    logger = logging.getLogger("grs_rl")
    monkeypatch.setattr(logger, "handlers", [])
    monkeypatch.setattr(logger, "propagate", True)
    logger.setLevel(logging.NOTSET)


@pytest.fixture(autouse=True)
def tiny_judge(request, tmp_path_factory, monkeypatch):
    """Wherever the models are tiny, so is the one that the name "judge" leads to."""
    if "tiny" not in request.fixturenames:
        return
    from grs_rl.models import checkpoints, hub

    shipped, fetch = tmp_path_factory.mktemp("shipped"), hub.fetch
    for folder in checkpoints.SHIPPED.iterdir():
        if folder.name != "judge":
            (shipped / folder.name).symlink_to(folder)
    judge = Path(request.getfixturevalue("tiny").judge)
    monkeypatch.setattr(checkpoints, "SHIPPED", shipped)
    monkeypatch.setattr(hub, "fetch", lambda name: judge if name == "judge" else fetch(name))


@pytest.fixture
def corpora(monkeypatch):
    folder = Path(os.environ.get("GRS_RL_TEST_DATA", SHARED_DATA))
    if not folder.is_dir():
        pytest.skip("needs the research corpora: set GRS_RL_TEST_DATA")
    monkeypatch.setenv("GRS_RL_DATA", str(folder))
    return folder


@pytest.fixture(scope="session")
def tiny(tmp_path_factory):
    import torch

    from tests.tiny import save_all

    torch.set_num_threads(1)  # Threads only slow down models this small.
    return SimpleNamespace(**save_all(tmp_path_factory.mktemp("models")))


@pytest.fixture(scope="session")
def nlp():
    from grs_rl.models.parsers import load_spacy

    return load_spacy()


@pytest.fixture
def cli(capsys):
    def run(*arguments):
        capsys.readouterr()
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        captured = capsys.readouterr()
        return SimpleNamespace(status=status, out=captured.out, err=captured.err)

    return run


@pytest.fixture
def refused(cli):
    """Runs a command that must fail as a user's mistake, and gives its one line."""

    def run(*arguments):
        result = cli(*arguments)
        assert (result.status, result.out, result.err.count("\n")) == (2, "", 1), result.err
        return result.err

    return run


@pytest.fixture
def write(tmp_path):
    def save(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.fixture
def ppo_config(tiny, write):
    """A PPO recipe for the tiny BART, rewarded for the letter e."""
    from tests.tiny import SAMPLE

    reward = write("my_reward.py", PLAIN_REWARD)
    return write(
        "tiny_ppo.yaml",
        f"""
kind: ppo
model: {tiny.bart}
device: cpu
precision: fp32
reward: {{function: "{reward}:letter_e"}}
data: {{input: {SAMPLE}}}
steps: 4
batch_size: 3
micro_batch_size: 4
lora: {{rank: 4}}
optimizer: {{learning_rate: 0.01}}
ppo: {{samples_per_source: 4, kl_target: 0.5, kl_horizon: 50, unfinished_score: 0}}
""",
    )


@pytest.fixture(scope="session")
def parrot(tiny, tmp_path_factory):
    """A run folder with a tiny BART that has learned to copy one sentence and shorten another."""
    import grs_rl
    from tests.tiny import SENTENCES, SHORTENED

    root = tmp_path_factory.mktemp("parrot")
    pairs = [(SENTENCES[0], SENTENCES[0]), (SENTENCES[1], SHORTENED)]
    (root / "pairs.tsv").write_text("".join(f"{a}\t{b}\n" for a, b in pairs))
    overrides = {
        "model": tiny.bart,
        "data": {"input": root / "pairs.tsv", "meaning_model": tiny.bert, "min_meaning": 0},
        "data.min_ease": -1,
        "finetune": "full",
        "precision": "fp32",
        "device": "cpu",
        "steps": 120,
        "batch_size": 2,
        "optimizer": {"learning_rate": 0.01, "warmup_steps": 12, "decay_steps": 290},
    }
    return str(grs_rl.train("paraphraser", root / "run", overrides=overrides))


@pytest.fixture
def tiny_experts(tiny):
    """Overrides that put tiny models behind the `grs` reward, below the given config key."""
    models = {"meaning": tiny.bert, "acceptability": tiny.roberta, "simplicity": tiny.roberta}
    return lambda under="": [f"{under}experts.{name}.model={m}" for name, m in models.items()]
