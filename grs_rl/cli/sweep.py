"""`grs-rl sweep`"""

import logging
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace

from grs_rl.cli.compare import chosen_columns, request, show
from grs_rl.cli.terminal import emit
from grs_rl.comparison import sweep
from grs_rl.comparison.entries import check
from grs_rl.comparison.folder import comparison_folder
from grs_rl.comparison.plots import Swept
from grs_rl.comparison.request import Request
from grs_rl.comparison.runner import Comparison
from grs_rl.comparison.table import check_columns, rank_by
from grs_rl.comparison.training import MEASURES, Training
from grs_rl.config.loading import assignments
from grs_rl.errors import UsageError

logger = logging.getLogger(__name__)

_FOR_TRAINING = ("seeds", "steps", "input")
_FOR_A_TEST_SET = ("reward", "entailment", "faithfulness", "metrics", "limit", "refs")
_NOT_SIMPLIFIERS = ("simplicity", "acceptability", "judge", "mlm")


def run(arguments: Namespace) -> None:
    swept = Swept(arguments.key.strip(), list(dict.fromkeys(arguments.values)))
    if sweep.is_recipe(arguments.system, bool(arguments.seeds or arguments.steps)):
        _sweep_training(swept, arguments)
    else:
        _sweep_systems(swept, arguments)


def _sweep_systems(swept: Swept, arguments: Namespace) -> None:
    entries = sweep.systems(arguments.system, swept, arguments.set)
    if flag := _first_given(_FOR_TRAINING, arguments):
        hint = ", which --seeds or --steps asks for" if flag == "input" else ""
        raise UsageError(f"{arguments.system} is a system, and --{flag} is for a recipe{hint}")
    asked = request(arguments)
    comparison = replace(asked.prepared(), entries=entries, swept=swept)
    check(entries, asked.sets, asked.reader)
    with comparison_folder(arguments.out):
        _compare(comparison, asked)


def _compare(comparison: Comparison, asked: Request) -> None:
    for found in comparison.run_all(asked.sets, asked.out):
        show(found)


def _sweep_training(swept: Swept, arguments: Namespace) -> None:
    name, out = arguments.system, arguments.out
    runs = sweep.planned_runs(name, swept, arguments.seeds or 1, _settings(swept, arguments), out)
    testing = bool(arguments.test_set or arguments.sources)
    if testing and runs[0].recipe.kind in _NOT_SIMPLIFIERS:
        raise UsageError(f"{name} trains no simplifier, so it takes no test set")
    if not testing and (flag := _first_given(_FOR_A_TEST_SET, arguments)):
        raise UsageError(f"--{flag} is for comparing outputs: add --test-set or --sources")
    if not testing:
        check_columns(chosen_columns(arguments), ("p", "*_p", *MEASURES))
    ranked = rank_by(None if testing else arguments.rank_by, MEASURES)
    asked = request(arguments) if testing else None
    comparison = asked.prepared() if asked else None
    with comparison_folder(out):
        sweep.check_runs(name, runs)
        sweep.train(runs)
        training = Training(swept, runs, ranked)
        found = training.findings
        for caution in found.cautions:
            logger.warning("%s", caution)
        if asked and comparison:
            emit(found.as_text() + "\n")
            entries = sweep.trained_systems(runs, swept)
            comparison = replace(comparison, entries=entries, swept=swept, training=found)
            _compare(comparison, asked)
        else:
            training.write(out, chosen_columns(arguments))
            show(replace(found, report=out / "report.html"))


def _settings(swept: Swept, arguments: Namespace) -> list[str]:
    flags = {"steps": arguments.steps, "data.input": arguments.input}
    if flags.get(swept.key):
        raise UsageError(f"{swept.key} is swept, so leave out --{swept.key.rpartition('.')[2]}")
    flags["data.encoding"] = arguments.encoding != "utf-8" and arguments.encoding
    return [*arguments.set, *assignments({key: value for key, value in flags.items() if value})]


def _first_given(flags: Sequence[str], arguments: Namespace) -> str | None:
    return next((flag for flag in flags if getattr(arguments, flag)), None)
