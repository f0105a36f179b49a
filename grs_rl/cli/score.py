"""`grs-rl score`"""

import json
import logging
from argparse import Namespace

from grs_rl.api import load_reward
from grs_rl.cli.terminal import emit
from grs_rl.files import read_parallel

logger = logging.getLogger(__name__)

_CHUNK = 256


def run(arguments: Namespace) -> None:
    sources, outputs = read_parallel([arguments.sources, arguments.outputs], arguments.encoding)
    reward = load_reward(arguments.reward, overrides=arguments.set)
    total = 0.0
    for start in range(0, len(sources), _CHUNK):
        for score in reward(sources[start : start + _CHUNK], outputs[start : start + _CHUNK]):
            total += score.total
            values = {"reward": score.total, **score.parts}
            if arguments.format == "jsonl":
                emit(json.dumps({**values, "signature": score.signature}) + "\n")
            else:
                emit("\t".join(f"{name}={value:.4f}" for name, value in values.items()) + "\n")
    logger.info(
        "mean reward %.4f (%s, %s)", total / len(sources), arguments.reward, score.signature
    )
