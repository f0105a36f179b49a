"""`grs-pa` from the code in a given folder, for search_speed.py."""

import json
import sys
import time

sys.path.insert(0, sys.argv[1])
import grs_rl

job = json.load(sys.stdin)
assert grs_rl.__file__.startswith(sys.argv[1]), "an installed copy came first"
system = grs_rl.load("grs-pa")
system([job["warm_up"]])
started = time.perf_counter()
texts = [result.text for result in system(job["sentences"])]
print(json.dumps({"seconds": time.perf_counter() - started, "texts": texts}))
