"""The real launchers, on a machine that seems to have eight cores."""

import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest

WORKER = """
import os, psutil
os.sched_getaffinity = lambda _: range(16)
os.cpu_count = lambda: 16
psutil.cpu_count = lambda logical: 8
import grs_rl
with open("threads" + os.environ.get("RANK", "0"), "w") as file:
    file.write(os.environ["OMP_NUM_THREADS"])
"""
TORCHRUN = "torch.distributed.run --nproc-per-node 2 --master-addr 127.0.0.1 --master-port {port}"
ACCELERATE = "accelerate.commands.launch --num_processes 1"


@pytest.mark.parametrize(
    ("launcher", "own", "threads"),
    [
        (TORCHRUN, {}, ["4", "4"]),
        (TORCHRUN, {"OMP_NUM_THREADS": "1"}, ["1", "1"]),
        (ACCELERATE, {}, ["8"]),
        (f"{ACCELERATE} --num_cpu_threads_per_process 1", {}, ["1"]),
    ],
)
def test_processes_share_the_cores_unless_the_user_chose(
    write, monkeypatch, launcher, own, threads
):
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        arguments = launcher.format(port=probe.getsockname()[1]).split()
    command = [sys.executable, "-m", *arguments, write("worker.py", WORKER)]
    done = subprocess.run(command, env=os.environ | own, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert [path.read_text() for path in Path().glob("threads*")] == threads
