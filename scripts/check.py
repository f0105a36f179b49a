"""Set up, then run every check: format, lint, types, and the tests, which cover import layers."""

import os
import sys

from bootstrap import run, set_up

if __name__ == "__main__":
    set_up("[dev]")
    run("ruff", "format", "--check")
    run("ruff", "check")
    run("mypy")
    os.environ.setdefault("OMP_NUM_THREADS", "1")  # a core for each worker
    run("pytest", "--numprocesses=2", "--dist=loadfile", *sys.argv[1:])
