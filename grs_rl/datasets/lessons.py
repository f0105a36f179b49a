"""What a student is taught: the edits that a label, the judge or the reward chose."""

import logging
import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from grs_rl.config.recipes import DistillData, DistillRecipe
from grs_rl.datasets import rounds, samples
from grs_rl.datasets.dataset import Dataset
from grs_rl.datasets.excerpts import excerpts
from grs_rl.datasets.gleaning import gleaned
from grs_rl.datasets.labelled import Labelled
from grs_rl.datasets.pool import pool
from grs_rl.datasets.teachers import Pair, best_rewrites
from grs_rl.errors import UsageError
from grs_rl.scoring.store import ModelStore
from grs_rl.systems.safety import net_guards
from rewards.alignment import gone_and_new
from rewards.edits import Edit, Revision, touch

logger = logging.getLogger(__name__)

MARKS = {"strong": "[strong] "}
"""What stands before a source in the lessons of a level."""

_STRONG_SHARE = 0.4
_OFTEN, _NEARLY_ALL = 6, 0.8
_ONE_CURLED_IN = 3


def lessons(recipe: DistillRecipe, store: ModelStore, folder: Path) -> Dataset:
    """Copies among the labelled rewrites stay, since they show what to leave alone."""
    data, seed = recipe.data, recipe.seed
    if not data.rounds:
        found = best_rewrites(recipe, samples.sources(data, seed), store, folder)
        return Dataset.holding_out(found, most=32)

    labelled, cuts = _trainable(data.rounds, data), _trainable(data.cuts, data)
    parted = Dataset.holding_out(samples.shuffled(list(labelled.items()), seed), most=200)
    taught = dict(parted.train)
    pairs = _at_levels(taught, cuts, random.Random(seed))
    if not pairs:
        raise UsageError("nothing to distil: data.rounds has no rewrite that may be trained on")
    if data.drafted:
        rest = samples.shuffled([source for source in pool() if source not in labelled], seed)
        rest = samples.without_test_sentences(rest[: data.drafted], data.exclude)
        pairs += gleaned(recipe, rest, store, folder)
    if data.input:
        pairs += best_rewrites(recipe, samples.sources(data, seed), store, folder)
    pairs += excerpts(list(taught.values()), data.least_uses, random.Random(seed))
    pairs += _curled(pairs[::_ONE_CURLED_IN])
    logger.info("%d lessons, %d of them from labelled rewrites", len(pairs), len(taught))
    return Dataset(pairs, _at_levels(dict(parted.held_out), cuts, random.Random(seed)))


def with_cuts(rewrite: Revision, cuts: Revision) -> Revision:
    """A cut takes the place of any edit that it touches."""
    spans = [(cut.start, cut.end) for cut in cuts.edits]
    free = (e for e in rewrite.edits if not any(touch((e.start, e.end), span) for span in spans))
    return rewrite.keeping([*free, *cuts.edits])


def _trainable(names: Sequence[str], data: DistillData) -> dict[str, Labelled]:
    paths = list(map(rounds.path_of, names))
    found = [(e.revision.source, e) for path in paths for _, e in rounds.read_round(path)]
    kept = samples.without_test_sentences(found, data.exclude) if found else []
    return {source: each for source, each in kept if rounds.part_of(source) == "train"}


def _at_levels(
    rewrites: Mapping[str, Labelled], cuts: Mapping[str, Labelled], rng: random.Random
) -> list[Pair]:
    """Of the sentences whose cuts have labels, some teach `strong`. The rest lose only filler."""
    pairs, filler = [], _filler(cuts.values())
    for source, labelled in rewrites.items():
        is_strong = source in cuts and rng.random() < _STRONG_SHARE
        right = cuts[source].mended.edits if source in cuts else ()
        made = [cut for cut in right if is_strong or _words(source, cut) in filler]
        text = with_cuts(labelled.mended, Revision(source, tuple(made))).text
        if all(passes(source, text) for passes in net_guards(may_lose=is_strong).values()):
            pairs.append((MARKS["strong"] * is_strong + source, text))
    return pairs


def _filler(cuts: Iterable[Labelled]) -> set[tuple[str, ...]]:
    """The words whose cut was tried often, and was nearly always right."""
    right, tried = Counter[tuple[str, ...]](), Counter[tuple[str, ...]]()
    for each in cuts:
        right.update(_words(each.revision.source, cut) for cut in each.mended.edits)
        tried.update(_words(each.revision.source, cut) for cut in each.revision.edits)
    return {w for w, count in right.items() if w and count >= max(_OFTEN, _NEARLY_ALL * tried[w])}


def _words(source: str, cut: Edit) -> tuple[str, ...]:
    """The words that a cut removes. A bracket may be a gloss, so it counts as having none."""
    old = source[cut.start : cut.end]
    return () if "(" in old else tuple(gone_and_new(old, cut.new)[0])


def _curled(pairs: Sequence[Pair]) -> Iterator[Pair]:
    """Our corpora have few curly quotes, and a word processor writes no others."""

    def curl(text: str) -> str:
        opened = re.sub(r"""(?<![^\s(])["']""", lambda mark: "“‘"[mark[0] == "'"], text)
        return opened.replace('"', "”").replace("'", "’")

    return ((curl(source), curl(text)) for source, text in pairs if curl(source) != source)
