"""`grs-rl sweep`"""

from argparse import Namespace
from functools import partial

from grs_rl.cli.compare import compare
from grs_rl.comparison.entries import Entry
from grs_rl.comparison.plots import trade_off
from grs_rl.systems.assembly import system_config


def run(arguments: Namespace) -> None:
    key, values = arguments.key, list(dict.fromkeys(arguments.values))
    entries = [
        Entry(
            f"{key.rpartition('.')[2]}={value}",
            system_config(arguments.system, [*arguments.set, f"{key}={value}"]),
        )
        for value in values
    ]
    compare(entries, arguments, partial(trade_off, key, values))
