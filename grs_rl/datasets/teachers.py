"""The best rewrites that teachers can find for sentences that have no label."""

import logging
import time
from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path
from typing import Any

from grs_rl.config.recipes import DistillRecipe
from grs_rl.config.systems import Decoding, SearchSystem
from grs_rl.errors import UsageError
from grs_rl.generation.rewriter import Rewriter
from grs_rl.scoring.assembly import build_reward
from grs_rl.scoring.signature import cache_key
from grs_rl.scoring.store import ModelStore
from grs_rl.storage.memo import remembered
from grs_rl.systems.assembly import system_config
from grs_rl.systems.policy import rank
from grs_rl.systems.safety import SafetyNet, net_guards
from grs_rl.systems.search_assembly import build_search

logger = logging.getLogger(__name__)

Pair = tuple[str, str]

_MAX_RISK = 0.5


def best_rewrites(
    recipe: DistillRecipe, sources: Sequence[str], store: ModelStore, folder: Path
) -> list[Pair]:
    """Finding them takes longer than learning them, so they are kept in `folder` as they come."""
    searches = {name: _search_config(name) for name in recipe.teachers.searches}
    searched = set(sources[: recipe.teachers.search_sentences])
    marks = [cache_key(recipe, include={"model", "reward", "teachers"})]
    path = folder / ("-".join([*marks, *map(cache_key, searches.values())]) + ".jsonl")
    found = remembered(
        path, [(s,) for s in sources], lambda: _Teachers(recipe, searches, searched, store)
    )
    good = {
        source: best
        for source, best in zip(sources, found, strict=True)
        if best["reward"] >= recipe.min_reward and best["text"] != source
    }
    if not good:
        raise UsageError(f"nothing to distil: no rewrite reached min_reward={recipe.min_reward}")
    wins = Counter(best["teacher"] for best in good.values()).most_common()
    credits = ", ".join(f"{teacher} ({count})" for teacher, count in wins)
    logger.info("kept %d rewrites of %d sentences, from %s", len(good), len(sources), credits)
    return [(source, best["text"]) for source, best in good.items()]


class _Teachers:
    def __init__(
        self,
        recipe: DistillRecipe,
        searches: dict[str, SearchSystem],
        searched: set[str],
        store: ModelStore,
    ) -> None:
        config = recipe.teachers
        generator = Decoding(model=recipe.model, temperature=config.temperature)
        self._writer = Rewriter.load(generator, store.runtime)
        judge = store.judge(recipe.reward.judge) if recipe.reward.judge else None
        self._net = SafetyNet(net_guards(), (), judge, _MAX_RISK)
        self._searches = {name: build_search(search, store) for name, search in searches.items()}
        self._reward = build_reward(recipe.reward, store, lazy=True)
        self._samples, self._searched = config.samples, searched

    def __call__(self, keys: Sequence[tuple[str, ...]]) -> list[dict[str, Any]]:
        """Each source's best rewrite, with its reward and the teacher that found it first."""
        sources, started = [source for (source,) in keys], time.perf_counter()
        offers: dict[str, dict[str, str]] = {source: {} for source in sources}
        for teacher, written in self._written(sources).items():
            for source, text in zip(sources, self._safe(sources, written), strict=True):
                offers[source].setdefault(text, teacher)
        for teacher, search in self._searches.items():
            for result in search([source for source in sources if source in self._searched]):
                offers[result.source].setdefault(result.text, teacher)
        rewrites = [[text for text in offers[s] if text != s] or [s] for s in sources]
        bests = [best for best, *_ in rank(self._reward, sources, rewrites)]
        cost = {"seconds": (time.perf_counter() - started) / len(sources)}
        return [
            {"text": best.text, "reward": best.reward, "teacher": offers[s].get(best.text), **cost}
            for s, best in zip(sources, bests, strict=True)
        ]

    def _written(self, sources: Sequence[str]) -> dict[str, list[str]]:
        """A rewrite of each source by each way of decoding, or "" where none was finished.

        With no samples, the searches alone teach.
        """
        if not self._samples and self._searches:
            return {}
        written = {"greedy decoding": ["".join(best) for best in self._writer.best(sources, 1)]}
        if self._samples:
            drawn = zip_longest(*self._writer.samples(sources, self._samples), fillvalue="")
            written |= {f"sample {number}": list(texts) for number, texts in enumerate(drawn, 1)}
        return written

    def _safe(self, sources: Sequence[str], texts: Sequence[str]) -> list[str]:
        written = [text or source for source, text in zip(sources, texts, strict=True)]
        return [verdict.kept.text for verdict in self._net(sources, written)]


def _search_config(name: str) -> SearchSystem:
    config = system_config(name)
    if not isinstance(config, SearchSystem):
        raise UsageError(f"teachers.searches: {name} is not a search")
    return config
