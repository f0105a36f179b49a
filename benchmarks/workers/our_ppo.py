"""Our PPO, for ppo_speed.py."""

import json
import sys
import time

from grs_rl.cluster import Cluster
from grs_rl.config.loading import assignments
from grs_rl.config.recipes import recipe_config
from grs_rl.scoring.store import ModelStore
from grs_rl.training.ppo import actor
from grs_rl.training.ppo.learner import PpoLearner

job = json.load(sys.stdin)
settings = {key: job[key] for key in ("model", "precision", "micro_batch_size")} | {
    "max_tokens": 256,
    "optimizer.learning_rate": job["learning_rate"],
    "ppo": {"samples_per_source": job["samples"], "minibatches": job["updates"], "temperature": 1},
}
recipe = recipe_config("ppo", assignments(settings), None)
recipe = recipe.model_copy(
    update={"reward": recipe.reward.model_validate({"experts": {"length": {"kind": "length"}}})}
)
store = ModelStore(recipe)
learner = PpoLearner(recipe, job["batches"][0], store, Cluster(store.runtime.device))

steps, sample, score = [], actor.sample, learner.score


def timed_sample(*arguments):
    drawn = sample(*arguments)
    steps[-1]["sample"] = time.perf_counter() - started
    return drawn


def noted_score(episodes):
    steps[-1] |= {"sources": [e.source for e in episodes], "texts": [e.text for e in episodes]}
    steps[-1]["tokens"] = sum(len(episode.tokens) for episode in episodes)
    return score(episodes)


actor.sample, learner.score = timed_sample, noted_score
for number, batch in enumerate(job["batches"], start=1):
    steps.append({})
    started = time.perf_counter()
    learner.step(number, batch, {})
    steps[-1]["learn"] = time.perf_counter() - started - steps[-1]["sample"]
print(json.dumps({"steps": steps}))
