"""Unsupervised sentence simplification. The public API is what this module exports."""

from grs_rl import _siblings  # noqa: F401  (first, so that the imports below find our packages)
from grs_rl.api import evaluate, load, load_reward, train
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
    "evaluate",
    "load",
    "load_reward",
    "train",
]
