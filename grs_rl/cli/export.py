"""`grs-rl export`"""

import logging
from argparse import Namespace
from pathlib import Path

from grs_rl.config.migration import warn_if_steered
from grs_rl.errors import UsageError
from grs_rl.storage.locks import contents, writing_folder

logger = logging.getLogger(__name__)


def run(arguments: Namespace) -> None:
    out = arguments.out
    with writing_folder(out):
        if contents(out):
            raise UsageError(f"{out} exists and is not empty; choose another --out")
        from grs_rl.export import export

        export(arguments.model, out)
    logger.info("the model is in %s", out)
    warn_if_steered(Path(arguments.model))
