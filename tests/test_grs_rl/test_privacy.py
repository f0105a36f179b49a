"""Nothing leaves the machine. Each program has an empty home, and a hook in place of a network."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.conftest import PLAIN_REWARD

NO_NETWORK = """
import os, sys, threading

def refuse(event, arguments):
    if event.startswith(("socket.connect", "socket.send", "socket.getaddr", "socket.gethostby")):
        print("network:", event, arguments, flush=True)
        os._exit(9)

class BeforeOnnxRuntime:
    '''It opens its sockets in C++, where no hook sees them, so it must never start unsilenced.'''
    def find_spec(self, name, *_):
        if name == "onnxruntime" and os.environ.get("ORT_DISABLE_TELEMETRY") != "1":
            print("network: ONNX Runtime's telemetry is on", flush=True)
            os._exit(9)

sys.addaudithook(refuse)
sys.meta_path.insert(0, BeforeOnnxRuntime())
"""
BACKGROUND = """
print([thread.name for thread in threading.enumerate() if "telemetry" in thread.name])
"""


@pytest.fixture
def offline(tmp_path):
    """Runs a program, and gives what it printed and what it left in the home's cache."""

    def run(program):
        home = tmp_path / "home"
        home.mkdir()
        kept = ("PATH", "PYTHONPATH", "SYSTEMROOT", "OMP_NUM_THREADS")
        environment = {name: os.environ[name] for name in kept if name in os.environ}
        environment |= {"HOME": str(home), "USERPROFILE": str(home)}
        command = [sys.executable, "-c", NO_NETWORK + program + BACKGROUND]
        done = subprocess.run(command, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout.splitlines(), sorted(path.name for path in home.glob(".cache/*"))

    return run


def test_the_command_simplifies_and_exports_without_a_word_to_anyone(offline, tiny):
    program = f"""
from grs_rl.cli import main
system = ["--system", {tiny.bart!r}, "--set=judge.model=" + {tiny.judge!r}]
print(main(["simplify", "We go on.", "-o", "out.txt", *system]), "onnxruntime" in sys.modules)
print(main(["export", {tiny.bart!r}, "--out", "merged"]))
"""
    assert offline(program) == (["0 True", "0", "[]"], ["grs-rl"])


def test_python_trains_and_scores_without_a_word_to_anyone(offline, tiny, ppo_config, write):
    """As in a notebook, where the hub's client was imported first."""
    shutil.copytree(tiny.bert, "encoder")
    module = '{"name": "%d", "path": "%s", "type": "sentence_transformers.models.%s"}'
    modules = module % (0, "", "Transformer"), module % (1, "1_Pooling", "Pooling")
    write("encoder/modules.json", f"[{', '.join(modules)}]")
    write("encoder/1_Pooling/config.json", '{"embedding_dimension": 16}')
    write("meaning.yaml", "experts: {meaning: {kind: meaning, model: encoder}}")
    write("mine.py", PLAIN_REWARD)
    write("mine.yaml", "function: mine.py:letter_e")
    write("in.txt", "It is so.\nGo on now.\n")
    program = f"""
import huggingface_hub.constants
import grs_rl
grs_rl.load_reward("meaning.yaml")(["We go on."], ["We go."])
grs_rl.train({str(ppo_config)!r}, "ppo", overrides={{"steps": 1}})
settings = {{"model": {tiny.gpt2!r}, "reward": "mine.yaml", "data.input": "in.txt", "steps": 1}}
grs_rl.train("grpo", "grpo", overrides=settings | {{"max_tokens": 12, "device": "cpu"}})
"""
    printed, cached = offline(program)
    assert (printed, "Microsoft" in cached) == (["[]"], False)
    assert Path("grpo/adapter").is_dir()
