"""Check a GPU in one command, with no download, and print a table for docs/gpus.md.

python benchmarks/gpu_check.py [--size large] [--out DIR]

The models have random weights of the real sizes. Each check runs in a process of its own, and DIR
gets its log and the profile of a PPO step. `--device cpu --size tiny` tries the check itself.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import torch
from machine import print_row

from grs_rl.data import SAMPLE
from grs_rl.models.random_weights import save_random_bart, save_random_judge, save_random_llama
from grs_rl.storage.files import read_lines

ROOT = Path(__file__).parents[1]
GPU_TESTS = ("tests/test_grs_rl/training", "-k", "on_a_gpu or on_every_gpu")
MODELS = {"bart": save_random_bart, "llama": save_random_llama, "judge": save_random_judge}
MOST_SECONDS = 180


def checks(device: str, size: str, models: Path, out: Path) -> dict[str, list[object]]:
    """Python's arguments for each check. The last lines that it prints are its result."""
    selfcheck = ["-m", "grs_rl", "selfcheck", "--size", size, "--set", f"device={device}"]
    two = ["-m", "torch.distributed.run", "--nproc-per-node", 2, "--master-addr", "127.0.0.1"]
    found = {"`selfcheck`": selfcheck, "`selfcheck`, two ranks on one device": [*two, *selfcheck]}
    if device == "cuda":
        found["The GPU tests"] = ["-m", "pytest", "-q", *GPU_TESTS]
    for family in ("bart", "llama"):
        for precision in ("bf16", "fp16") if device == "cuda" else ("fp32",):
            profile = out / f"profile-{family}-{precision}.txt"
            found[f"PPO with the judge, {family}, {precision}"] = [
                *(ROOT / "benchmarks" / "workers" / "ppo_on_device.py", models / family),
                *(models / "judge", device, precision, profile),
            ]
    return found


def passes(name: str, arguments: list[object], log: Path) -> bool:
    started, command = time.perf_counter(), [sys.executable, *map(str, arguments)]
    first_card = os.environ.get("CUDA_VISIBLE_DEVICES", "0").partition(",")[0]
    environment = os.environ | {"CUDA_VISIBLE_DEVICES": first_card, "HF_HUB_OFFLINE": "1"}
    with log.open("w") as errors:
        try:
            done = subprocess.run(
                command,
                stdout=subprocess.PIPE,
                stderr=errors,
                text=True,
                cwd=ROOT,
                env=environment,
                timeout=MOST_SECONDS,
            )
        except subprocess.TimeoutExpired:
            done = subprocess.CompletedProcess(command, 1, "It did not end in time.")
        errors.write(done.stdout)
    lines = [line for line in done.stdout.splitlines() if line != "passed"]
    verdict = f"failed: see {log}" if done.returncode else "passed"
    print_row(name, verdict, round(time.perf_counter() - started), "".join(lines[-1:]))
    return not done.returncode


def main(device: str, size: str, out: Path, models: Path) -> None:
    if device == "cuda" and not torch.cuda.is_available():
        sys.exit("torch sees no GPU here. To try the check itself, add: --device cpu --size tiny")
    out.mkdir(parents=True, exist_ok=True)
    for name, save in MODELS.items():
        save(models / name, size, read_lines(SAMPLE))
    hardware = torch.cuda.get_device_name() if device == "cuda" else "CPU"
    print_row(f"Check ({hardware}, {size})", "Verdict", "Seconds", "Result")
    print_row(*["---"] * 4)
    verdicts = [
        passes(name, arguments, out / f"check-{number}.log")
        for number, (name, arguments) in enumerate(
            checks(device, size, models, out.resolve()).items()
        )
    ]
    sys.exit(not all(verdicts))


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--device", choices=("cuda", "cpu"), default="cuda")
    parser.add_argument("--size", choices=("tiny", "base", "large"), default="large")
    parser.add_argument("--out", type=Path, default=Path("runs/gpu-check"))
    with tempfile.TemporaryDirectory() as scratch:
        main(**vars(parser.parse_args()), models=Path(scratch))
