"""How sentence splitters fare on citations and legal numbering. The cases are model-written.

pip install pysbd syntok sentence-splitter
python benchmarks/splitters.py
"""

import time
from pathlib import Path

import pysbd
import sentence_splitter
import sentencex
from syntok import segmenter

from rewards.text import segments

CASES = Path(__file__).parent / "data" / "splits.tsv"


def by_syntok(text):
    found = (sentence for paragraph in segmenter.analyze(text) for sentence in paragraph)
    return ["".join(token.spacing + token.value for token in sentence) for sentence in found]


def main():
    rows = [line.split("\t") for line in CASES.read_text(encoding="utf-8").splitlines()]
    splitters = {
        "sentencex": lambda text: sentencex.segment("en", text),
        "pysbd": pysbd.Segmenter(language="en").segment,
        "syntok": by_syntok,
        "sentence-splitter": sentence_splitter.SentenceSplitter("en").split,
        "grs-rl": segments,
    }
    for name, split in splitters.items():
        right = {kind: [] for kind, *_ in rows}
        split("It is so.")
        began = time.process_time()
        for kind, *wanted in rows:
            right[kind].append([piece.strip() for piece in split(" ".join(wanted))] == wanted)
        each = (time.process_time() - began) / len(rows) * 1000
        counts = ", ".join(f"{kind} {sum(found)}/{len(found)}" for kind, found in right.items())
        print(f"{name}: {counts}; {each:.2f} ms a case")


if __name__ == "__main__":
    main()
