"""`grs-rl compare`"""

import logging
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace

from grs_rl.cli.evaluate import chosen_test_set, reader
from grs_rl.cli.terminal import emit
from grs_rl.comparison.checks import naming
from grs_rl.comparison.entries import check, file_name, parse_entries
from grs_rl.comparison.folder import comparison_folder
from grs_rl.comparison.runner import Comparison, cautions_about
from grs_rl.comparison.scorers import Scorer, Scorers
from grs_rl.comparison.setups import setup_of, unlike
from grs_rl.comparison.table import check_columns, offered_columns
from grs_rl.config.rewards import reward_config
from grs_rl.data.benchmarks import TestSet

logger = logging.getLogger(__name__)


def run(arguments: Namespace) -> None:
    entries = parse_entries(arguments.systems, arguments.set)
    sets, comparison = prepared(arguments)
    check(entries, sets, comparison.reader)
    for difference in unlike({entry.name: setup_of(entry.system) for entry in entries}):
        logger.warning("%s", difference)
    with comparison_folder(arguments.out):
        compare(replace(comparison, entries=entries), sets, arguments)


def chosen_columns(arguments: Namespace) -> list[str]:
    names = (name.strip() for given in arguments.columns or () for name in given.split(","))
    return list(filter(None, names))


def prepared(arguments: Namespace) -> tuple[list[TestSet], Comparison]:
    """The test sets and a comparison without entries, with all that they need checked."""
    sets = [chosen_test_set(name, arguments) for name in arguments.test_set or [None]]
    cache = arguments.out / "cache"

    def scorer(name: str | None) -> Scorer | None:
        with naming(f"the reward {name}"):
            return Scorer(reward_config(name), cache) if name else None

    scorers = Scorers(
        scorer(arguments.reward),
        scorer("entailed" if arguments.entailment else None),
        scorer("faithful" if arguments.faithfulness else None),
    )
    columns = chosen_columns(arguments)
    check_columns(columns, offered_columns(all(data.references for data in sets), scorers.columns))
    return sets, Comparison((), scorers, cache, reader(arguments), arguments.limit, columns)


def compare(comparison: Comparison, sets: Sequence[TestSet], arguments: Namespace) -> None:
    """Several test sets get a folder each, and share one cache."""
    for data in sets:
        out = arguments.out / file_name(data.name) if len(sets) > 1 else arguments.out
        for caution in cautions_about(comparison.entries, data.head(comparison.limit)):
            logger.warning("%s", caution)
        if found := comparison.run(data, out):
            emit(found.as_text())
        logger.info("the report is %s", out / "report.html")
