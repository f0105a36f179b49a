"""Confirm that the launched processes learn as one would, and measure what they gain."""

import gc
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from grs_rl.cluster import Cluster
from grs_rl.config.hardware import Hardware
from grs_rl.config.loading import override, read_tree, validate
from grs_rl.config.recipes import PpoRecipe
from grs_rl.data import SAMPLE
from grs_rl.models.random_weights import save_random_bart
from grs_rl.scoring.store import ModelStore
from grs_rl.storage.files import read_lines
from grs_rl.training.ppo.actor import Episode
from grs_rl.training.ppo.learner import PpoLearner

_TIMED_STEPS = 2
_TOLERANCE = {torch.float32: 1e-3, torch.bfloat16: 0.1, torch.float16: 0.02}


@dataclass(frozen=True)
class Findings:
    processes: int
    hardware: str
    gradient_error: float
    """The distance from one process's gradient for the same rollouts, over its length."""
    tolerance: float
    same_weights: bool
    speed_alone: float
    speed_together: float
    """Episodes a second, with the same number of sources for each process."""

    @property
    def passed(self) -> bool:
        return self.same_weights and self.gradient_error <= self.tolerance


def self_check(hardware: Hardware, size: str, sources_each: int) -> Findings:
    """Windows cannot delete weights that are mapped into memory, so the models have to go first."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        found = _check_in(folder, hardware, size, sources_each)
        gc.collect()
    return found


def _check_in(folder: str, hardware: Hardware, size: str, sources_each: int) -> Findings:
    store, sentences = ModelStore(hardware), read_lines(SAMPLE)
    runtime = store.runtime
    save_random_bart(Path(folder), size, sentences)
    cluster = Cluster(runtime.device)  # Once this exists, transformers saves only on rank 0.
    tree = override(read_tree("recipe", "ppo"), ["ppo.minibatches=1"])
    tree |= {"model": folder, "reward": {"experts": {"length": {"kind": "length"}}}}
    recipe: PpoRecipe = validate(PpoRecipe, tree | {"max_tokens": 256})
    alone, together = (
        PpoLearner(recipe, sentences, store, group) for group in (cluster.alone(), cluster)
    )

    error = _gradient_error(alone, together, recipe, cluster)
    batch = list(islice(cycle(sentences), sources_each * cluster.size))
    speed_alone = cluster.on_main(lambda: _speed(alone, batch[:sources_each]))
    torch.manual_seed(cluster.rank)
    speed_together = _speed(together, batch)
    weights = cluster.gather([_flat(together, "data").cpu()])
    return Findings(
        processes=cluster.size,
        hardware=f"{runtime.device.type}, {str(runtime.dtype).removeprefix('torch.')}",
        gradient_error=max(cluster.gather([error])),
        tolerance=_TOLERANCE[runtime.dtype],
        same_weights=all(torch.equal(each, weights[0]) for each in weights),
        speed_alone=speed_alone * recipe.ppo.samples_per_source,
        speed_together=speed_together * recipe.ppo.samples_per_source,
    )


def _gradient_error(
    alone: PpoLearner, together: PpoLearner, recipe: PpoRecipe, cluster: Cluster
) -> float:
    """One more source than processes, so that their shares are uneven."""
    sources = list(islice(cycle(alone.examples), cluster.size + 1))
    count, device = recipe.ppo.samples_per_source, alone.actor.policy.device
    sizes = (count, recipe.ppo.rollout_batch_size, recipe.micro_batch_size)
    shared = cluster.on_main(
        lambda: [_moved(episode, "cpu") for episode in alone.actor.roll_out(sources, *sizes)]
    )
    episodes = [_moved(episode, device) for episode in shared]
    for learner, own in (
        (alone, range(len(sources))),
        (together, cluster.shard(range(len(sources)))),
    ):
        rows = [source * count + sample for source in own for sample in range(count)]
        scores = [float(row % 5) for row in rows]
        learner.update(1, learner.estimate([episodes[row] for row in rows], scores, 0.0))
    expected = _flat(alone, "grad")
    return float((_flat(together, "grad") - expected).norm() / expected.norm())


def _speed(learner: PpoLearner, batch: Sequence[str]) -> float:
    """In sources a second."""
    started = time.perf_counter()
    for step in range(1, _TIMED_STEPS + 1):
        learner.step(step, batch, {})
    return _TIMED_STEPS * len(batch) / (time.perf_counter() - started)


def _flat(learner: PpoLearner, part: str) -> Tensor:
    trained = (p for p in learner.actor.parameters() if p.requires_grad)
    return torch.cat([getattr(parameter, part).flatten() for parameter in trained])


def _moved(episode: Episode, device: torch.device | str) -> Episode:
    tensors = {key: value for key, value in vars(episode).items() if isinstance(value, Tensor)}
    moved: dict[str, Any] = {key: value.to(device) for key, value in tensors.items()}
    return replace(episode, **moved)
