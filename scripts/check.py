"""Set up, then run every check: format, lint, types, and the tests, which cover import layers."""

import sys

from bootstrap import run, set_up

if __name__ == "__main__":
    set_up("[dev]")
    run("ruff", "format", "--check")
    run("ruff", "check")
    run("mypy")
    run("pytest", *sys.argv[1:])
