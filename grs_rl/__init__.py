"""Unsupervised sentence simplification. The public API is what this module exports."""

import os
import sys

from grs_rl import _siblings  # noqa: F401  (first, so that the imports below find our packages)
from grs_rl.api import compare, evaluate, load, load_reward, train
from grs_rl.cluster import share_cores
from grs_rl.errors import UsageError
from grs_rl.systems.result import Alternative, Result, Simplifier
from rewards import Reward, Score
from rewards.edits import Edit
from search import Step

__all__ = [
    "Alternative",
    "Edit",
    "Result",
    "Reward",
    "Score",
    "Simplifier",
    "Step",
    "UsageError",
    "compare",
    "evaluate",
    "load",
    "load_reward",
    "train",
]


def _stop_telemetry() -> None:
    """Libraries read these when imported. The hub's serves transformers, TRL and Xet too."""
    os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1")
    if hub_settings := sys.modules.get("huggingface_hub.constants"):
        vars(hub_settings).update(HF_HUB_DISABLE_TELEMETRY=True)


_stop_telemetry()
share_cores()
