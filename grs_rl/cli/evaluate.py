"""`grs-rl evaluate`"""

import json
from argparse import Namespace

from grs_rl.cli.terminal import emit
from grs_rl.data.benchmarks import TestSet, from_files, load_test_set
from grs_rl.errors import UsageError
from grs_rl.evaluation.metrics import Evaluator
from grs_rl.files import read_aligned


def chosen_test_set(name: str | None, arguments: Namespace) -> TestSet:
    if bool(name) == bool(arguments.sources) or (name and arguments.refs):
        raise UsageError("give either --test-set, or --sources with --refs")
    if name:
        return load_test_set(name)
    paths = [arguments.sources, *arguments.refs]
    return from_files(arguments.sources.name, paths, arguments.encoding)


def run(arguments: Namespace) -> None:
    data = chosen_test_set(arguments.test_set, arguments)
    if not data.references:
        raise UsageError("SARI needs references: give --refs")
    outputs = read_aligned(arguments.outputs, len(data.sources), data.name, arguments.encoding)
    evaluator = Evaluator(data)
    metrics = evaluator(outputs)
    if arguments.json:
        emit(json.dumps({**metrics, "signature": evaluator.signature}) + "\n")
    else:
        emit("".join(f"{name:<11}{value:6.2f}\n" for name, value in metrics.items()))
        emit(f"{'signature':<11}{evaluator.signature}\n")
