"""`grs-rl train`"""

import logging
from argparse import Namespace

from grs_rl.api import train
from grs_rl.config.loading import assignments

logger = logging.getLogger(__name__)


def run(arguments: Namespace) -> None:
    flags = {
        "data.input": arguments.input and str(arguments.input),
        "data.column": arguments.column,
        "data.encoding": arguments.encoding,
        "steps": arguments.steps,
        "seed": arguments.seed,
    }
    given = assignments({key: value for key, value in flags.items() if value is not None})
    train(
        arguments.recipe,
        arguments.out,
        overrides=[*arguments.set, *given],
        resume=arguments.resume,
        trust_code=arguments.trust_code,
    )
    logger.info("the run is in %s", arguments.out)
