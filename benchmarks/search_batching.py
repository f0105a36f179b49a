"""What batching gains over one sentence and one candidate at a time.

python benchmarks/search_batching.py SYSTEM SENTENCES [PRECISION]
"""

import sys
import time
from dataclasses import replace

from grs_rl.data.benchmarks import load_test_set
from grs_rl.scoring.store import ModelStore
from grs_rl.systems.assembly import system_config
from grs_rl.systems.search_assembly import assemble_search


def main(system: str, count: str, precision: str = "fp32") -> None:
    config = system_config(system, [f"precision={precision}"])
    store = ModelStore(config)
    batched = assemble_search(config, store)
    single = replace(
        batched,
        reward=lambda sources, texts: [
            batched.reward([source], [text])[0] for source, text in zip(sources, texts, strict=True)
        ],
    )
    *sources, warm_up = load_test_set("asset-valid").sources[: int(count) + 1]
    batched([warm_up])

    started = time.perf_counter()
    together = [draft.text for draft in batched(sources)]
    middle = time.perf_counter()
    store.forget_texts()
    alone = [single([source])[0].text for source in sources]
    fast, slow = middle - started, time.perf_counter() - middle
    same = sum(a == b for a, b in zip(together, alone, strict=True))
    print(f"batched {fast:.1f} s, one at a time {slow:.1f} s: {slow / fast:.2f}x")
    print(f"{same} of {len(sources)} outputs are the same")


if __name__ == "__main__":
    main(*sys.argv[1:])
