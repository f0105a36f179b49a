"""Does any text rule take quadratic time? Ten times the text should cost about ten times as much.

python benchmarks/long_texts.py
"""

import gc
import time
from collections.abc import Callable
from typing import get_args

from machine import print_row

from grs_rl.config.rewards import TextTerm
from rewards import readability
from rewards.alignment import align
from rewards.ease import ease
from rewards.guards import GUARDS

PIECES = ("1,", "1", "1.", " [", "such as ", "not ", "if a ", "Oslo ", "(", " 'a", "“", "≠ ", " ")
PIECES += (", including ", ", also known ", ", which go", "Go on. ", " (a", "more ", "a")
CHARACTERS = (2_000, 20_000)
TOO_QUICK_TO_TELL = 0.02

Rule = Callable[[str, str], object]


def rules() -> dict[str, Rule]:
    known = vars(readability) | {"ease": ease}
    by_kind = {kind: known[kind] for kind in get_args(TextTerm.model_fields["kind"].annotation)}
    return by_kind | {name: guard.passes for name, guard in GUARDS.items()} | {"align": align}


def seconds(rule: Rule, text: str) -> float:
    started = time.process_time()
    rule(f"It is {text}, we said", f"It was {text}, we wrote")
    return time.process_time() - started


def main() -> None:
    gc.disable()  # One collection takes longer than most rules.
    found = []
    for name, rule in rules().items():
        seconds(rule, "warm")
        for piece in PIECES:
            short, long = (seconds(rule, piece * (size // len(piece))) for size in CHARACTERS)
            found += [(long / short, long, name, piece)] if long > TOO_QUICK_TO_TELL else []
    print_row("Rule", "Repeated", f"Seconds for {CHARACTERS[1]:,} characters", "Ratio")
    for ratio, long, name, piece in sorted(found, reverse=True)[:5]:
        print_row(name, repr(piece), f"{long:.2f}", f"{ratio:.0f}")


if __name__ == "__main__":
    main()
