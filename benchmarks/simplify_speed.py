"""The policy's sentences a second, against stock greedy `generate` and CTranslate2.

pip install ctranslate2    # or else its rows are left out
python benchmarks/simplify_speed.py
"""

import argparse
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path
from statistics import fmean

import torch
from machine import measure, prepare, print_row

import grs_rl
from grs_rl.config.hardware import Hardware
from grs_rl.models.runtime import Runtime

WORKER = Path(__file__).parent / "workers" / "simplifier.py"
SINGLES = 12
"""Further sentences, which are given one at a time."""


def main(count: int, random_size: str | None, model: Path) -> None:
    sentences = prepare("policy", model, count + SINGLES, random_size)
    fastest = Runtime.choose(Hardware())
    job = {"model": str(model), "device": fastest.device.type}
    job |= {"sentences": sentences[:count], "singles": sentences[count:]}
    job |= {"threads": torch.get_num_threads(), "system": str(model) if random_size else "policy"}
    rows = {"Stock `generate`, float32": {"engine": "stock", "dtype": "float32"}}
    if find_spec("ctranslate2"):
        from ctranslate2.converters import TransformersConverter

        TransformersConverter(str(model)).convert(str(model / "ct2"))
        rows["CTranslate2, int8"] = {"engine": "ctranslate2", "dtype": "int8"}
    ours = {"`policy` without its net": ["safety_net=false"]}
    ours |= {} if random_size else {"`policy`": []}  # The judge needs its own weights.
    for name, overrides in ours.items():
        grs_rl.load(job["system"], overrides=overrides)  # Converting is not to be timed.
        rows[name] = {"engine": "ours", "overrides": overrides}

    print_row(
        "Engine",
        "Sentences/s",
        "Ratio",
        "Seconds for one",
        "Ratio",
        "Same text",
        "First output s",
        "Peak GB",
    )
    baseline = None
    for name, settings in rows.items():
        found = measure([sys.executable, WORKER], job | settings)
        baseline = baseline or found
        pairs = zip(found["texts"], baseline["texts"], strict=True)
        print_row(
            *(name, count / found["seconds"], baseline["seconds"] / found["seconds"]),
            *(found["single"], baseline["single"] / found["single"]),
            f"{fmean(a.split() == b.split() for a, b in pairs):.0%}",
            *(found["first"] - found["started"], found["memory"]),
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--count", type=int, default=256)
    parser.add_argument("--random-size", choices=("tiny", "base", "large"), help="runs offline")
    with tempfile.TemporaryDirectory() as scratch:
        main(**vars(parser.parse_args()), model=Path(scratch))
