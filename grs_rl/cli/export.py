"""`grs-rl export`"""

import logging
from argparse import Namespace

from grs_rl.errors import UsageError

logger = logging.getLogger(__name__)


def run(arguments: Namespace) -> None:
    out = arguments.out
    if out.exists() and (out.is_file() or any(out.iterdir())):
        raise UsageError(f"{out} exists and is not empty; choose another --out")
    from grs_rl.models.export import export

    export(arguments.model, out)
    logger.info("the model is in %s", out)
