"""`grs-rl compare`"""

import logging
from argparse import Namespace
from collections.abc import Callable, Sequence

from grs_rl.cli.evaluate import chosen_test_set, reader
from grs_rl.cli.terminal import emit
from grs_rl.cluster import is_main
from grs_rl.comparison.entries import Entry, check, parse_entries
from grs_rl.comparison.results import Row
from grs_rl.comparison.runner import Comparison, file_name
from grs_rl.comparison.scorers import Scorer, Scorers
from grs_rl.comparison.setups import setup_of, warn_if_unlike
from grs_rl.comparison.table import as_text
from grs_rl.config.rewards import reward_config
from grs_rl.locks import writing_folder

logger = logging.getLogger(__name__)


def run(arguments: Namespace) -> None:
    compare(parse_entries(arguments.systems, arguments.set), arguments)


def compare(
    entries: Sequence[Entry],
    arguments: Namespace,
    trade_off: Callable[[Sequence[Row]], bytes] | None = None,
) -> None:
    """Several test sets get a folder each, and share one cache."""
    sets = [chosen_test_set(name, arguments) for name in arguments.test_set or [None]]
    for data in sets:
        check(entries, data, reader(arguments))
    if not trade_off:  # A sweep's rows are meant to differ.
        warn_if_unlike({entry.name: setup_of(entry.system) for entry in entries})
    cache = arguments.out / "cache"
    scorers = Scorers(
        Scorer(reward_config(arguments.reward), cache) if arguments.reward else None,
        Scorer(reward_config("entailed"), cache) if arguments.entailment else None,
        Scorer(reward_config("faithful"), cache) if arguments.faithfulness else None,
    )
    comparison = Comparison(entries, scorers, cache, reader(arguments), arguments.limit, trade_off)
    with writing_folder(arguments.out):
        for data in sets:
            out = arguments.out / file_name(data.name) if len(sets) > 1 else arguments.out
            table = comparison.run(data, out)
            if is_main():
                emit(f"{data.name}\n{as_text(table)}")
            logger.info("the report is %s", out / "report.html")
