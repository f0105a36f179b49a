"""`grs-rl evaluate`"""

from argparse import Namespace
from statistics import fmean

from grs_rl.cli.terminal import emit
from grs_rl.data.benchmarks import TestSet, from_files, load_test_set
from grs_rl.data.parallel import Reader
from grs_rl.errors import UsageError
from grs_rl.evaluation.metrics import Evaluator
from grs_rl.storage.stored import to_json


def reader(arguments: Namespace) -> Reader:
    columns = (arguments.source_column, arguments.output_column, arguments.ref_column)
    return Reader(arguments.encoding, *columns)


def chosen_test_set(name: str | None, arguments: Namespace) -> TestSet:
    if bool(name) == bool(arguments.sources) or (name and arguments.refs):
        raise UsageError("give either --test-set, or --sources with --refs")
    if name:
        return load_test_set(name)
    paths = [arguments.sources, *arguments.refs]
    return from_files(arguments.sources.name, paths, reader(arguments))


def run(arguments: Namespace) -> None:
    data = chosen_test_set(arguments.test_set, arguments)
    if not data.references:
        raise UsageError("SARI needs references: give --refs")
    outputs = reader(arguments).outputs(arguments.outputs, len(data.sources), data.name)
    evaluator = Evaluator(data)
    metrics, signature = evaluator(outputs), evaluator.signature
    usual = list(metrics)
    if arguments.metrics:
        from grs_rl.comparison.metrics.named import find_metrics

        for metric in find_metrics(arguments.metrics, [data], None):
            metrics |= {key: fmean(values) for key, values in metric(data, outputs).items()}
            signature += metric.signature
    if arguments.json:
        emit(to_json({**metrics, "signature": signature}) + "\n")
    else:
        width = max(map(len, metrics)) + 1
        for name, value in metrics.items():
            digits = 2 if name in usual else 3
            emit(f"{name:<{width}}{value:{4 + digits}.{digits}f}\n")
        emit(f"{'signature':<{width}}{signature}\n")
