"""What each sample and token is credited with, so that the policy goes on trying edits.

Most sampled edits are bad, so by its reward alone a policy soon learns to copy. With a target rate,
an attempt is scored against the mean attempt instead, and a bonus holds their number at the target.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

from torch import Tensor

from grs_rl.cluster import Cluster
from grs_rl.config.recipes import Ppo
from grs_rl.training.ppo import objectives
from grs_rl.training.ppo.actor import Episode
from rewards import Reward
from rewards.alignment import align
from rewards.edits import Revision, Span

_LEAD = 25
"""Steps by which the attempts' bonus runs ahead. A policy answers late, so it would overshoot."""


@dataclass(frozen=True)
class Credit:
    samples: list[float]
    """In place of the episodes' scores."""
    tokens: list[Tensor]
    """For each episode, what is added to its advantages, [tokens]."""
    metrics: dict[str, float]


@dataclass(frozen=True)
class Creditor:
    config: Ppo
    reward: Reward
    text: Callable[[Sequence[int]], str]
    cluster: Cluster

    def __call__(
        self, episodes: Sequence[Episode], scores: Sequence[float], memory: dict[str, float]
    ) -> Credit:
        """It also moves the two bonuses in `memory` towards their targets."""
        revisions = [
            align(e.source, e.text) if e.finished else Revision(e.source) for e in episodes
        ]
        counts = self.cluster.gather([len(revision.edits) for revision in revisions])
        metrics = {"attempts": sum(counts) / len(counts)}
        tokens = self._for_surprise(episodes, memory, metrics)
        if self.config.credit == "sample" and self.config.attempt_target is None:
            return Credit(list(scores), tokens, metrics)

        copies = self._totals([revision.keeping(()) for revision in revisions])
        worths = self._worths(revisions, scores, copies)
        shift = self._shift([worth for own in worths for worth in own], memory, metrics)
        if self.config.credit == "sample":
            shifted = [s + shift * len(own) for s, own in zip(scores, worths, strict=True)]
            return Credit(shifted, tokens, metrics)
        length = cache(
            lambda start: len(self.text(start))
        )  # A source's samples share their starts.
        for episode, revision, own, row in zip(episodes, revisions, worths, tokens, strict=True):
            ends = [length(tuple(episode.tokens[:end])) for end in range(1, len(row)) if own]
            for span, worth in zip(revision.new_spans(), own, strict=True):
                row[tokens_of(span, ends)] += worth + shift
        rows = zip(episodes, scores, copies, strict=True)
        lost = [0.0 if episode.finished else score - copy for episode, score, copy in rows]
        return Credit(lost, tokens, metrics)

    def _worths(
        self, revisions: Sequence[Revision], scores: Sequence[float], copies: Sequence[float]
    ) -> list[list[float]]:
        """What each edit adds to a copy's reward: alone, or as its even share of the sample's."""
        if self.config.credit == "sample":
            rows = zip(revisions, scores, copies, strict=True)
            return [[(score - copy) / len(r.edits) for _ in r.edits] for r, score, copy in rows]
        alone = iter(self._totals([r.keeping([edit]) for r in revisions for edit in r.edits]))
        return [
            [next(alone) - copy for _ in revision.edits]
            for revision, copy in zip(revisions, copies, strict=True)
        ]

    def _totals(self, revisions: Sequence[Revision]) -> list[float]:
        scores = self.reward([each.source for each in revisions], [each.text for each in revisions])
        return [score.total for score in scores]

    def _shift(
        self, worths: list[float], memory: dict[str, float], metrics: dict[str, float]
    ) -> float:
        """What every attempt gets on top of its worth."""
        everyones = self.cluster.gather(worths)
        mean = metrics["attempt_worth"] = sum(everyones) / max(1, len(everyones))
        if (target := self.config.attempt_target) is None:
            return 0.0
        held, rate = memory.get("attempt_bonus", 0.0), self.config.bonus_rate
        attempts = metrics["attempts"]
        memory["attempt_bonus"] = objectives.adapt_bonus(held, attempts, target, rate)
        metrics["attempt_bonus"] = objectives.adapt_bonus(held, attempts, target, _LEAD * rate)
        return metrics["attempt_bonus"] - mean

    def _for_surprise(
        self, episodes: Sequence[Episode], memory: dict[str, float], metrics: dict[str, float]
    ) -> list[Tensor]:
        bonus = memory.get("entropy_bonus", 0.0)
        if (target := self.config.entropy_target) is not None:
            sums = self.cluster.gather([(e.entropy.sum().item(), len(e.tokens)) for e in episodes])
            entropy = sum(nats for nats, _ in sums) / sum(count for _, count in sums)
            adapted = objectives.adapt_bonus(bonus, entropy, target, self.config.bonus_rate)
            metrics["entropy_bonus"], memory["entropy_bonus"] = bonus, max(0.0, adapted)
        return [bonus * objectives.surprise(e.log_probs, e.entropy) for e in episodes]


def tokens_of(span: Span, ends: Sequence[int]) -> slice:
    """The tokens that wrote a span of a text, given where each but the EOS ends.

    A cut wrote nothing, so it was chosen by the token after it.
    """
    first = bisect_right(ends, span[0])
    return slice(first, max(first, bisect_left(ends, span[1])) + 1)
