"""Validate a policy with greedy decoding, which is how it will be used."""

from collections.abc import Sequence
from statistics import fmean

from grs_rl.cluster import Cluster
from grs_rl.config.recipes import PolicyValidation
from grs_rl.data.benchmarks import TestSet, load_test_set
from grs_rl.errors import UsageError
from grs_rl.evaluation.metrics import Evaluator
from grs_rl.generation.generator import Generator
from grs_rl.generation.rewriter import Rewriter
from grs_rl.models.runtime import Runtime
from rewards import Reward

_ENOUGH = 32
"""Sentences to hold out of a short text, as long as that is no more than a quarter of it."""


class Validator:
    """By SARI on a named set, or else by the reward on the first few training sentences."""

    def __init__(
        self,
        config: PolicyValidation,
        sources: Sequence[str],
        reward: Reward,
        runtime: Runtime,
        cluster: Cluster,
    ) -> None:
        self._reward, self._runtime, self._cluster = reward, runtime, cluster
        self.taken = 0
        """How many of `sources`, from the first, must stay out of training."""
        if config.test_set:
            self.data = load_test_set(config.test_set).head(config.limit)
            return
        if config.keep_best or (config.every and len(sources) > 1):
            if len(sources) < 2:
                raise UsageError("validation needs a second sentence, or validation.test_set")
            share = max(len(sources) // 10, min(_ENOUGH, len(sources) // 4))
            self.taken = max(1, min(config.limit, share))
        self.data = TestSet("held-out", sources[: self.taken])

    def __call__(self, policy: Generator) -> dict[str, float]:
        if not self.data.sources:
            return {}
        sources = self._cluster.shard(self.data.sources)
        with self._runtime.autocast():
            found = Rewriter(policy).best(sources, beams=1)
        texts = [options[0] if options else s for s, options in zip(sources, found, strict=True)]
        reward = fmean(self._cluster.gather([s.total for s in self._reward(sources, texts)]))
        metrics = Evaluator(self.data)(self._cluster.gather(texts))
        return (
            metrics | {"reward": reward} if self.data.references else {"reward": reward} | metrics
        )
