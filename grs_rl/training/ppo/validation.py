"""Validate a policy with greedy decoding, which is how it will be used."""

from collections.abc import Sequence
from statistics import fmean

from grs_rl.cluster import Cluster
from grs_rl.config.recipes import PpoRecipe
from grs_rl.data.benchmarks import TestSet, load_test_set
from grs_rl.errors import UsageError
from grs_rl.evaluation.metrics import Evaluator
from grs_rl.generation.rewriter import Rewriter
from grs_rl.generation.seq2seq import Seq2Seq
from grs_rl.models.runtime import Runtime
from rewards import Reward


class Validator:
    """By SARI on a named set, or else by the reward on the first few training sentences."""

    def __init__(
        self,
        recipe: PpoRecipe,
        sources: Sequence[str],
        reward: Reward,
        runtime: Runtime,
        cluster: Cluster,
    ) -> None:
        config = recipe.validation
        self._reward, self._runtime, self._cluster = reward, runtime, cluster
        self.held_out = 0
        """How many of `sources`, from the first, must stay out of training."""
        if config.test_set:
            self._set = load_test_set(config.test_set).head(config.limit)
            return
        if config.keep_best or (config.every and len(sources) > 1):
            if len(sources) < 2:
                raise UsageError("validation needs a second sentence, or validation.test_set")
            self.held_out = max(1, min(config.limit, len(sources) // 10))
        self._set = TestSet("held-out", sources[: self.held_out])

    def __call__(self, policy: Seq2Seq) -> dict[str, float]:
        if not self._set.sources:
            return {}
        sources = self._cluster.shard(self._set.sources)
        with self._runtime.autocast():
            found = Rewriter(policy).best(sources, beams=1)
        texts = [options[0] if options else s for s, options in zip(sources, found, strict=True)]
        reward = fmean(self._cluster.gather([s.total for s in self._reward(sources, texts)]))
        metrics = Evaluator(self._set)(self._cluster.gather(texts))
        return (
            metrics | {"reward": reward} if self._set.references else {"reward": reward} | metrics
        )
