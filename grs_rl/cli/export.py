"""`grs-rl export`"""

import logging
from argparse import Namespace
from pathlib import Path

from grs_rl.config.systems import ModelSystem
from grs_rl.errors import UsageError
from grs_rl.storage.locks import contents, writing_folder
from grs_rl.systems.assembly import system_config

logger = logging.getLogger(__name__)


def run(arguments: Namespace) -> None:
    out = arguments.out
    with writing_folder(out):
        if contents(out):
            raise UsageError(f"{out} exists and is not empty; choose another --out")
        from grs_rl.export import export

        export(arguments.model, out)
    logger.info("the model is in %s", out)
    name = arguments.model
    system = system_config(name) if Path(name).is_dir() else None
    if isinstance(system, ModelSystem) and system.copy_bonus:
        logger.warning(
            "transformers does not steer: expect the outputs of %s",
            "--set copy_bonus=0 --set safety_net=false --set drop_brackets=false",
        )
