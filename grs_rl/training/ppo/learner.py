"""One PPO step: roll out, score, estimate advantages, update, log."""

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress
from statistics import fmean

import torch
from torch import Tensor

from grs_rl.cluster import Cluster
from grs_rl.config.recipes import PpoRecipe
from grs_rl.generation.families import task_of
from grs_rl.models.checkpoints import resolve
from grs_rl.scoring.assembly import build_reward
from grs_rl.scoring.store import ModelStore
from grs_rl.training.finetuning import Trainable
from grs_rl.training.loop import Report
from grs_rl.training.optimisation import Updater
from grs_rl.training.ppo import objectives
from grs_rl.training.ppo.actor import Actor, Episode, pad, sibling_batches
from grs_rl.training.ppo.diagnostics import Outcome, Warnings, summarise
from grs_rl.training.ppo.validation import Validator
from grs_rl.training.supervised import short_enough
from rewards import Product, Score


@dataclass(frozen=True)
class Experience:
    """An episode with what to learn from it, each [tokens]."""

    episode: Episode
    advantages: Tensor
    returns: Tensor


def deal(episodes: int, siblings: int, minibatches: int, seed: str) -> list[int]:
    """Each episode's minibatch, at random. A source's samples stay together where sizes allow."""
    sources = math.ceil(episodes / siblings)
    lots = random.Random(seed).sample(range(sources), sources)
    order = sorted(range(episodes), key=lambda at: lots[at // siblings])
    turns = {at: place * minibatches // episodes for place, at in enumerate(order)}
    return [turns[at] for at in range(episodes)]


class PpoLearner:
    headline = "reward"

    def __init__(
        self, recipe: PpoRecipe, sources: Sequence[str], store: ModelStore, cluster: Cluster
    ) -> None:
        self._recipe, self._ppo, self._store, self._cluster = recipe, recipe.ppo, store, cluster
        self.trainable = Trainable(recipe, task_of(resolve(recipe.model)), store.runtime)
        self.actor = Actor(self.trainable, recipe.ppo, store.runtime)
        self._reward = build_reward(recipe.reward, store, lazy=True)
        terms = self._reward.terms if isinstance(self._reward, Product) else ()
        self._shapes = {term.name: term.shape for term in terms}
        self.updater = Updater(self.actor, recipe.optimizer, store.runtime, cluster)
        longest = min(recipe.max_tokens, self.actor.policy.max_tokens)
        usable = list(compress(sources, short_enough(self.trainable, sources, longest)))
        self._validator = Validator(recipe.validation, usable, self._reward, store.runtime, cluster)
        self.examples: Sequence[str] = usable[self._validator.taken :]
        self.held_out = len(self._validator.data.sources)
        self._warnings = Warnings()

    def step(self, number: int, batch: Sequence[str], memory: dict[str, float]) -> Report:
        ppo = self._ppo
        kl_coefficient = memory.setdefault("kl_coefficient", ppo.kl_coefficient)
        sizes = (ppo.samples_per_source, ppo.rollout_batch_size, self._recipe.micro_batch_size)

        episodes = self.actor.roll_out(self._cluster.shard(batch), *sizes)
        scores = self.score(episodes)
        experiences = self.estimate(episodes, [score.total for score in scores], kl_coefficient)
        updates = self.update(number, experiences)

        outcomes = list(map(Outcome.of, episodes, scores))
        if ppo.kl_target is not None:
            kl, count = self._cluster.reduce([sum(each.kl for each in outcomes), len(outcomes)])
            memory["kl_coefficient"] = objectives.adapt_kl_coefficient(
                kl_coefficient, kl / count, ppo.kl_target, count / ppo.kl_horizon
            )
        return self._report(number, outcomes, updates | {"kl_coefficient": kl_coefficient})

    def validate(self) -> dict[str, float]:
        return self._validator(self.actor.policy)

    def score(self, episodes: Sequence[Episode]) -> list[Score]:
        """An episode that never wrote its EOS gets a fixed score, whatever its text."""
        self._store.forget_texts()
        done = [episode for episode in episodes if episode.finished]
        scores = iter(self._reward([e.source for e in done], [e.text for e in done]))
        return [next(scores) if e.finished else Score(self._ppo.unfinished_score) for e in episodes]

    def estimate(
        self, episodes: Sequence[Episode], scores: Sequence[float], kl_coefficient: float
    ) -> list[Experience]:
        """Advantages, scaled to a root mean square of 1 over the tokens of all ranks."""
        if not episodes:
            self._cluster.reduce([0, 0])
            return []
        ppo = self._ppo
        values = pad([episode.values for episode in episodes])
        mask = pad([torch.ones_like(episode.values) for episode in episodes])
        kl = pad([episode.log_probs - episode.reference_log_probs for episode in episodes])
        grouped = values.new_tensor(scores).view(-1, ppo.samples_per_source)
        centred = (grouped - objectives.sibling_baseline(grouped)).flatten()
        rewards = objectives.token_rewards(centred, kl, kl_coefficient, mask)
        advantages = objectives.generalised_advantages(
            rewards, values, mask, ppo.discount, ppo.gae_lambda
        )
        returns = advantages + values
        squares, tokens = self._cluster.reduce(
            [advantages.square().sum().item(), mask.sum().item()]
        )
        scale = 1 / max(math.sqrt(squares / tokens), ppo.min_advantage_spread)
        return [
            Experience(episode, scale * row[: len(episode.tokens)], total[: len(episode.tokens)])
            for episode, row, total in zip(episodes, advantages, returns, strict=True)
        ]

    def update(self, number: int, experiences: Sequence[Experience]) -> dict[str, float]:
        """Several clipped updates. Each rank deals out its own episodes, so none waits for long."""
        ppo, minibatches = self._ppo, []
        for epoch in range(ppo.epochs):
            turns = deal(
                len(experiences), ppo.samples_per_source, ppo.minibatches, f"{number} {epoch}"
            )
            for index in range(ppo.minibatches):
                minibatches.append(list(compress(experiences, (turn == index for turn in turns))))
        sizes = self._cluster.reduce([sum(len(e.advantages) for e in own) for own in minibatches])
        ratios: list[float] = []
        logs = [
            self.updater.update(number, self._losses(own, tokens, ratios))
            for own, tokens in zip(minibatches, sizes, strict=True)
            if tokens
        ]
        clipped = sum(abs(ratio - 1) > ppo.clip for ratio in ratios)
        total, all_clipped = self._cluster.reduce([sum(ratios), clipped])
        return {
            **{name: fmean(log[name] for log in logs) for name in logs[0]},
            "ratio_mean": total / sum(sizes),
            "ratio_max": self._cluster.reduce([max(ratios, default=0.0)], "MAX")[0],
            "clip_fraction": all_clipped / sum(sizes),
        }

    def _report(self, number: int, own: Sequence[Outcome], updates: dict[str, float]) -> Report:
        """Only the main rank logs, so only it is sent the samples."""
        shown = self._recipe.logged_samples
        outcomes = self._cluster.collect(own)
        samples = self._cluster.collect([outcome.as_sample() for outcome in own[:shown]])
        if not self._cluster.is_main:
            return Report({})
        metrics = {
            "episodes": number * len(outcomes),
            **summarise(outcomes, self._shapes),
            **updates,
        }
        self._warnings.check(number, metrics)
        return Report(metrics, samples[:shown])

    def _losses(
        self, experiences: Sequence[Experience], tokens: float, seen_ratios: list[float]
    ) -> Iterator[Tensor]:
        """Each micro-batch's share of the mean loss over `tokens` tokens."""
        ppo = self._ppo
        sources = [experience.episode.source for experience in experiences]
        for rows in sibling_batches(sources, self._recipe.micro_batch_size):
            batch = [experiences[row] for row in rows]
            episodes = [experience.episode for experience in batch]
            log_probs, values, mask = self.actor.evaluate(episodes)
            ratios = (log_probs - pad([episode.log_probs for episode in episodes])).exp()
            policy_loss = objectives.clipped_policy_loss(
                ratios, pad([experience.advantages for experience in batch]), ppo.clip
            )
            value_loss = objectives.clipped_value_loss(
                values,
                pad([episode.values for episode in episodes]),
                pad([experience.returns for experience in batch]),
                ppo.value_clip,
            )
            seen_ratios += ratios[mask].tolist()
            yield (policy_loss + ppo.value_coefficient * value_loss)[mask].sum() / tokens
