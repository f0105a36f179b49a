"""One rewrite of a sentence, made of the safe and useful edits in all that its teachers wrote."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from grs_rl.config.recipes import DistillRecipe
from grs_rl.config.systems import Generator
from grs_rl.datasets.proposals import apart
from grs_rl.datasets.teachers import Pair, drafted
from grs_rl.errors import UsageError
from grs_rl.generation.first_release_steering import Steering
from grs_rl.generation.rewriter import Rewriter
from grs_rl.scoring.signature import cache_key
from grs_rl.scoring.store import ModelStore
from grs_rl.storage.memo import remembered
from grs_rl.systems.safety import SafetyNet, net_guards
from rewards.alignment import align
from rewards.ease import ease
from rewards.edits import Edit, Revision

_MAX_RISK = 0.4
_MAX_RISK_OF_A_SAMPLE = 0.2
"""Lower, because the best of many tries is more often one that fooled the judge."""
_LEAST_GAIN = 0.01


def gleaned(
    recipe: DistillRecipe, sources: Sequence[str], store: ModelStore, folder: Path
) -> list[Pair]:
    """They are kept in `folder` as they come."""
    path = folder / f"gleaned-{cache_key(recipe, include={'model', 'reward', 'teachers'})}.jsonl"
    texts = remembered(path, [(source,) for source in sources], lambda: _Gleaner(recipe, store))
    return list(zip(sources, texts, strict=True))


def combined(draft: Revision, samples: Sequence[Revision]) -> Revision:
    """The draft's safe edits, and then the samples', best first, wherever there is room."""

    def worth(edit: Edit) -> float:
        return ease(draft.source, draft.keeping([edit]).text) * (1 - (edit.risk or 0.0))

    sure = [edit for edit in draft.edits if (edit.risk or 0.0) <= _MAX_RISK]
    tried = (e for each in samples for e in each.edits if (e.risk or 0.0) <= _MAX_RISK_OF_A_SAMPLE)
    worths = {edit: worth(edit) for edit in tried}
    best = sorted((e for e in worths if worths[e] >= _LEAST_GAIN), key=lambda e: -worths[e])
    return draft.keeping({*sure, *apart([*sure, *best])})


class _Gleaner:
    def __init__(self, recipe: DistillRecipe, store: ModelStore) -> None:
        if not recipe.reward.judge:
            raise UsageError("data.drafted needs a reward that has a judge, such as judged")
        self._judge, config = store.judge(recipe.reward.judge), recipe.teachers
        self._net = SafetyNet(net_guards(), (), self._judge, _MAX_RISK)
        rows = store.runtime.batch_size(64)
        generator = Generator(model=recipe.model, temperature=config.temperature, batch_size=rows)
        self._writer = Rewriter.load(generator, store.runtime, Steering.of(config))
        self._samples = config.samples

    def __call__(self, keys: Sequence[tuple[str, ...]]) -> list[str]:
        sources = [source for (source,) in keys]
        none: list[list[str]] = [[] for _ in sources]
        drawn = self._writer.samples(sources, self._samples) if self._samples else none
        offers = [
            [align(source, text) for text in (draft, *own)]
            for source, draft, own in zip(sources, drafted(sources), drawn, strict=True)
        ]
        judged = iter(self._judge(list(chain.from_iterable(offers))))
        read = ([next(judged) or each.keeping(()) for each in own] for own in offers)
        texts = [combined(draft, samples).text for draft, *samples in read]
        return [verdict.kept.text for verdict in self._net(sources, texts)]
