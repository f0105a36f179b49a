"""The policy on 100 model-written sentences of medical, legal and administrative text.

python benchmarks/domains.py [SYSTEM [SET]]

SET is `domains`, which is held out, or `domains-dev`, on which the safety rules were developed.
It prints every pair, because a lost dose or condition has to be found by reading: the rules that
could count them are the safety net's own.
"""

import sys
from pathlib import Path
from statistics import fmean

import grs_rl
from grs_rl.files import read_lines
from rewards.readability import changed

DATA = Path(__file__).parent / "data"


def main(system: str = "policy", name: str = "domains") -> None:
    sources = read_lines(DATA / f"{name}.txt")
    results = grs_rl.load(system)(sources)
    texts = [result.text for result in results]
    entailed = [score.total for score in grs_rl.load_reward("entailed")(sources, texts)]
    for number, (source, text, follows) in enumerate(zip(sources, texts, entailed, strict=True)):
        print(f"{number + 1:3} {source}\n  {'>' if follows else '!'} {text}")
    print(f"rewritten: {fmean(map(changed, sources, texts)):.0%}")
    print(f"entailed: {fmean(entailed):.0%}")
    print(f"first choice rejected: {fmean(bool(result.rejected) for result in results):.0%}")


if __name__ == "__main__":
    main(*sys.argv[1:])
