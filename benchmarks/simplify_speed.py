"""The policy's sentences a second, against stock greedy `generate`, CTranslate2 and `grs-pa`.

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
from machine import flops_per_token, matmul_rate, measure, prepare, print_row
from transformers import AutoTokenizer

from grs_rl.config.hardware import Hardware
from grs_rl.models.runtime import Runtime

WORKER = Path(__file__).parent / "workers" / "simplifier.py"
SEARCHED = 16


def main(count: int, random_size: str | None, model: Path) -> None:
    sentences = prepare("policy", model, count, random_size)
    fastest, full = (Runtime.choose(Hardware(precision=name)) for name in ("auto", "fp32"))
    half = str(fastest.dtype).removeprefix("torch.")
    job = {"model": str(model), "sentences": sentences, "device": fastest.device.type}
    job |= {"threads": torch.get_num_threads(), "overrides": [], "engine": "ours"}
    policy = {"system": str(model) if random_size else "policy"}
    engines = {
        "Stock `generate`, float32": ({"engine": "stock", "dtype": "float32"}, full),
        f"Stock `generate`, {half}": ({"engine": "stock", "dtype": half}, fastest),
        "`policy` without its safety net": (policy | {"overrides": ["safety_net=false"]}, fastest),
    }
    if find_spec("ctranslate2"):
        from ctranslate2.converters import TransformersConverter

        TransformersConverter(str(model)).convert(str(model / "ct2"))
        engines["CTranslate2, float32"] = ({"engine": "ctranslate2", "dtype": "float32"}, full)
        engines["CTranslate2, int8"] = ({"engine": "ctranslate2", "dtype": "int8"}, None)
    if not random_size:  # The judge and the search need their own weights.
        engines[f"`policy`, {half}"] = (policy, fastest)
        engines["`grs-pa`"] = ({"system": "grs-pa", "sentences": sentences[:SEARCHED]}, None)

    tokenizer, costs = AutoTokenizer.from_pretrained(model), flops_per_token(model)
    print_row(
        "Engine", "Sentences/s", "Ratio", "Same text", "Matmul share", "First output s", "Peak GB"
    )
    baseline = None
    for name, (settings, runtime) in engines.items():
        found = measure([sys.executable, WORKER], job | settings)
        found["speed"] = len(found["texts"]) / found["seconds"]
        baseline = baseline or found
        tokens = (sum(map(len, tokenizer(t).input_ids)) for t in (sentences, baseline["texts"]))
        needed = sum(cost * amount for cost, amount in zip(costs, tokens, strict=True))
        same = fmean(
            a.split() == b.split() for a, b in zip(found["texts"], baseline["texts"], strict=False)
        )
        print_row(
            *(name, found["speed"], found["speed"] / baseline["speed"], f"{same:.0%}"),
            f"{needed / found['seconds'] / matmul_rate(runtime):.0%}" if runtime else "-",
            *(found["first"] - found["started"], found["memory"]),
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--count", type=int, default=256)
    parser.add_argument("--random-size", choices=("tiny", "base", "large"), help="runs offline")
    with tempfile.TemporaryDirectory() as scratch:
        main(**vars(parser.parse_args()), model=Path(scratch))
