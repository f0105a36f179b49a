"""PPO steps with the judge on one device, for gpu_check.py: checked, timed and profiled."""

import sys
import time
from dataclasses import replace
from pathlib import Path

import torch

from grs_rl.cluster import Cluster
from grs_rl.config.loading import read_tree, validate
from grs_rl.config.recipes import PpoRecipe
from grs_rl.data import SAMPLE
from grs_rl.scoring.store import ModelStore
from grs_rl.storage.files import read_lines
from grs_rl.training.ppo.learner import PpoLearner

MOST_DRIFT = 0.05


class Learner(PpoLearner):
    def score(self, episodes):
        """Random weights never end a rewrite, and the judge is to read one of a real length."""
        return super().score([replace(e, finished=True, text=e.text + e.source) for e in episodes])


model, judge, device, precision, profile = sys.argv[1:]
settings = {"model": model, "device": device, "precision": precision, "validation": {}}
settings["reward"] = {"experts": {"soundness": {"kind": "soundness", "model": judge}}}
recipe = validate(PpoRecipe, read_tree("recipe", "ppo") | settings)
store, sentences = ModelStore(recipe), read_lines(SAMPLE)
learner = Learner(recipe, sentences, store, Cluster(store.runtime.device))
batch = learner.examples[: recipe.batch_size]

episodes = learner.actor.roll_out(batch[:4], 4, 16, 16)
with torch.no_grad():
    scored, _, mask = learner.actor.evaluate(episodes)
drift = (scored[mask] - torch.cat([e.log_probs for e in episodes])).abs().mean().item()
if not drift < MOST_DRIFT:
    sys.exit(f"Before any update, scores differ from the samples' own by {drift:.3f} nats a token.")

learner.step(1, batch, {})
started = time.perf_counter()
metrics = learner.step(2, batch, {}).metrics
seconds = time.perf_counter() - started
with torch.profiler.profile() as profiler:
    learner.step(3, batch, {})
events, result = (
    profiler.key_averages(),
    f"{metrics['episodes'] / 2 / seconds:.1f} episodes a second",
)
order = "self_device_time_total" if device == "cuda" else "self_cpu_time_total"
Path(profile).write_text(events.table(sort_by=order, row_limit=40))
if device == "cuda":
    kernels = (e for e in events if e.device_type == torch.autograd.DeviceType.CUDA)
    busy = sum(event.self_device_time_total for event in kernels) / 1e6 / seconds
    result += f", card busy {busy:.0%}, {torch.cuda.max_memory_allocated() / 1e9:.1f} GB"
print(f"{result}, drift {drift:.4f}")
