"""`grs-rl train`"""

import json
import logging
from argparse import Namespace

from grs_rl.api import train

logger = logging.getLogger(__name__)


def run(arguments: Namespace) -> None:
    flags = {
        "data.input": arguments.input and str(arguments.input),
        "data.column": arguments.column,
        "data.encoding": arguments.encoding,
        "steps": arguments.steps,
        "seed": arguments.seed,
    }
    given = [f"{k}={json.dumps(v, ensure_ascii=False)}" for k, v in flags.items() if v is not None]
    train(arguments.recipe, arguments.out, overrides=arguments.set + given, resume=arguments.resume)
    logger.info("the run is in %s", arguments.out)
