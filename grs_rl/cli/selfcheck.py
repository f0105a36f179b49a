"""`grs-rl selfcheck`"""

import logging
from argparse import Namespace

from grs_rl.cli.terminal import emit
from grs_rl.cluster import is_main
from grs_rl.config.hardware import Hardware
from grs_rl.config.loading import override, validate
from grs_rl.selfcheck import self_check


def run(arguments: Namespace) -> None:
    hardware: Hardware = validate(Hardware, override({}, arguments.set))
    logging.getLogger("grs_rl").setLevel(logging.ERROR)  # Random weights set off PPO's warnings.
    found = self_check(hardware, arguments.size, arguments.sources)
    gain = found.speed_together / found.speed_alone
    if is_main():
        emit(
            f"processes: {found.processes} ({found.hardware})\n"
            f"gradient error: {found.gradient_error:.1e} (at most {found.tolerance:.0e})\n"
            f"same weights on every rank: {'yes' if found.same_weights else 'no'}\n"
            f"episodes a second: {found.speed_alone:.1f} on one process, "
            f"{found.speed_together:.1f} on all ({gain:.2f}x)\n"
            f"{'passed' if found.passed else 'FAILED'}\n"
        )
    if not found.passed:
        raise SystemExit(1)
