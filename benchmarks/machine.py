"""What the speed benchmarks share: the host's own speed, and workers in processes of their own."""

import json
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from transformers import AutoConfig

from grs_rl.data import SAMPLE
from grs_rl.export import export
from grs_rl.files import read_lines
from grs_rl.models.random_bart import save_random_bart
from grs_rl.models.runtime import Runtime

# A child starts with its parent's peak memory on its record, so a small process stands between.
_LAUNCHER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def prepare(name: str, folder: Path, count: int, random_size: str | None) -> list[str]:
    """Save a plain model folder and give sentences for it. Random weights need no network."""
    if random_size:
        sentences = read_lines(SAMPLE)
        save_random_bart(folder, random_size, sentences)
        return [f"{at}. {sentences[at % len(sentences)]}" for at in range(count)]
    from grs_rl.data.benchmarks import load_test_set

    export(name, folder)
    return list(load_test_set("asset-valid").sources[:count])


def matmul_rate(runtime: Runtime) -> float:
    """FLOPS of one large layer in its fastest form: the most that any model could reach here."""
    layer = runtime.for_inference(torch.nn.Linear(768, 3072))
    rows = torch.ones(1024, 768, dtype=runtime.dtype, device=runtime.device)
    seconds = []
    for _ in range(20):
        started = time.perf_counter()
        layer(rows)[0, 0].item()
        seconds.append(time.perf_counter() - started)
    return 2 * 1024 * 768 * 3072 / min(seconds)


def flops_per_token(model: Path) -> tuple[int, int]:
    """What BART's weights must multiply for a source token, and for a written one."""
    config = AutoConfig.from_pretrained(model)
    width = config.d_model
    encoder = config.encoder_layers * width * (4 * width + 2 * config.encoder_ffn_dim)
    memory = config.decoder_layers * 2 * width * width
    decoder = config.decoder_layers * width * (6 * width + 2 * config.decoder_ffn_dim)
    return 2 * (encoder + memory), 2 * (decoder + width * config.vocab_size)


def measure(command: Sequence[Any], request: Any = None) -> dict[str, Any]:
    """Run a process. Give its seconds, its peak memory and, if it was asked in JSON, its reply."""
    started = time.time()
    launcher = [sys.executable, "-c", _LAUNCHER, *map(str, command)]
    done = subprocess.run(
        launcher, input=json.dumps(request), stdout=subprocess.PIPE, text=True, check=True
    )
    *printed, kibibytes = done.stdout.splitlines()
    reply = json.loads(printed[-1]) if request else {}
    gigabytes = int(kibibytes) * 1024 / 1e9
    return {"started": started, "wall": time.time() - started, "memory": gigabytes, **reply}


def print_row(*cells: Any) -> None:
    print("|", " | ".join(f"{c:.2f}" if isinstance(c, float) else str(c) for c in cells), "|")
