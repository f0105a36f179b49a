"""Whether an export, run by stock `generate`, writes what its system does in fp32 with no net.

python benchmarks/export_parity.py [SYSTEM]
"""

import sys
import tempfile
from pathlib import Path

from machine import prepare, print_row
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

import grs_rl

COUNT = 64


def main(system: str = "policy") -> None:
    with tempfile.TemporaryDirectory() as folder:
        sources = prepare(system, Path(folder), COUNT, None)
        tokenizer = AutoTokenizer.from_pretrained(folder)
        model = AutoModelForSeq2SeqLM.from_pretrained(folder)
        written = model.generate(**tokenizer(sources, padding=True, return_tensors="pt"))
    stock = [text.strip() for text in tokenizer.batch_decode(written, skip_special_tokens=True)]
    overrides = {"safety_net": False, "precision": "fp32"}
    ours = grs_rl.load(system, overrides=overrides, split_sentences=False)(sources)
    different = [(a, b.text) for a, b in zip(stock, ours, strict=True) if a != b.text]
    print_row("Exported", "Sentences", "Same text")
    print_row(f"`{system}`", COUNT, COUNT - len(different))
    print(*different, sep="\n", file=sys.stderr)


if __name__ == "__main__":
    main(*sys.argv[1:])
