"""The share of outputs with more sentence fragments than their source, by spaCy's parse.

python benchmarks/fragments.py TEST_SET OUTPUTS ...
"""

import sys
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

from grs_rl.data.benchmarks import load_test_set
from grs_rl.data.parallel import Reader
from grs_rl.models.parsers import load_spacy
from rewards.text import sentences
from search.syntax import is_fragment


def fragment_counts(texts: Sequence[str]) -> list[int]:
    groups = [sentences(text) for text in texts]
    docs = load_spacy().pipe((s for group in groups for s in group), disable=["ner"])
    return [sum(is_fragment(next(docs)) for _ in group) for group in groups]


def main(name: str, *files: str) -> None:
    data = load_test_set(name)
    outputs = {file: Reader().outputs(Path(file), len(data.sources), name) for file in files}
    outputs |= {f"reference {at}": texts for at, texts in enumerate(data.references[:3])}
    before = fragment_counts(data.sources)
    for label, texts in outputs.items():
        share = fmean(new > old for new, old in zip(fragment_counts(texts), before, strict=True))
        print(f"{share:6.1%}  {label}")


if __name__ == "__main__":
    main(*sys.argv[1:])
