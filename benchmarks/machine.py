"""What the speed benchmarks share: a model with its sentences, and a process for each worker."""

import json
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from grs_rl.data import SAMPLE
from grs_rl.export import export
from grs_rl.models.random_weights import save_random_bart
from grs_rl.storage.files import read_lines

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


def row_name(system: str, supervised: bool) -> str:
    benchmark = " (for benchmarks: often changes the meaning)" * (system == "grs-ppo")
    return f"`{system}`" + " (supervised)" * supervised + benchmark
