"""`grs-rl score`"""

import logging
from argparse import Namespace
from dataclasses import asdict
from typing import Any

from grs_rl.cli.evaluate import reader
from grs_rl.cli.terminal import emit
from grs_rl.config.hardware import Hardware
from grs_rl.config.rewards import reward_config
from grs_rl.storage.stored import to_json
from rewards import Score
from rewards.alignment import align
from rewards.edits import Revision

logger = logging.getLogger(__name__)

_CHUNK = 256


def run(arguments: Namespace) -> None:
    sources = reader(arguments).sources(arguments.sources)
    outputs = reader(arguments).outputs(arguments.outputs, len(sources), str(arguments.sources))
    config = reward_config(arguments.reward, arguments.set)

    from grs_rl.scoring.assembly import build_reward
    from grs_rl.scoring.store import ModelStore

    store = ModelStore(Hardware(precision="fp32"))
    reward, total = build_reward(config, store), 0.0
    for start in range(0, len(sources), _CHUNK):
        chunk = sources[start : start + _CHUNK], outputs[start : start + _CHUNK]
        scores = reward(*chunk)
        total += sum(score.total for score in scores)
        if arguments.format == "jsonl":
            revisions = list(map(align, *chunk))
            judged = store.judge(config.judge)(revisions) if config.judge else revisions
            read = [found or revision for found, revision in zip(judged, revisions, strict=True)]
            emit("".join(map(_as_json, scores, read)))
        else:
            emit("".join(map(_as_text, scores)))
    logger.info(
        "mean reward %.4f (%s, %s)", total / len(sources), arguments.reward, scores[0].signature
    )


def _as_json(score: Score, revision: Revision) -> str:
    record: dict[str, Any] = {"reward": score.total, **score.parts, "signature": score.signature}
    record.setdefault("edits", list(map(asdict, revision.edits)))  # An expert may have that name.
    return to_json(record) + "\n"


def _as_text(score: Score) -> str:
    values = {"reward": score.total, **score.parts}
    return "\t".join(f"{name}={value:.4f}" for name, value in values.items()) + "\n"
