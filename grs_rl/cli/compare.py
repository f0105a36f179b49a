"""`grs-rl compare`"""

import logging
from argparse import Namespace
from contextlib import closing

from grs_rl.cli.evaluate import chosen_test_set, reader
from grs_rl.cli.terminal import emit
from grs_rl.comparison.entries import parse_entries
from grs_rl.comparison.findings import Findings
from grs_rl.comparison.request import Request

logger = logging.getLogger(__name__)


def run(arguments: Namespace) -> None:
    entries = parse_entries(arguments.systems, arguments.set)
    with closing(request(arguments).run(entries)) as findings:
        for found in findings:
            show(found)


def show(found: Findings) -> None:
    emit(found.as_text())
    logger.info("the report is %s", found.report)


def chosen_columns(arguments: Namespace) -> list[str]:
    names = (name.strip() for given in arguments.columns or () for name in given.split(","))
    return list(filter(None, names))


def request(arguments: Namespace) -> Request:
    return Request(
        sets=[chosen_test_set(name, arguments) for name in arguments.test_set or [None]],
        out=arguments.out,
        reader=reader(arguments),
        reward=arguments.reward,
        entailment=arguments.entailment,
        faithfulness=arguments.faithfulness,
        metrics=arguments.metrics,
        rank_by=arguments.rank_by,
        limit=arguments.limit,
        columns=chosen_columns(arguments),
    )
