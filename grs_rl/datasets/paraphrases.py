"""The paraphraser's examples: the paraphrase pairs that our own measure of ease prefers."""

import logging
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from grs_rl.config.recipes import ParaphraserData
from grs_rl.data.tables import read_columns
from grs_rl.datasets.rounds import read_round
from grs_rl.datasets.shipped import shipped_rows
from grs_rl.errors import UsageError
from grs_rl.scoring.store import ModelStore
from rewards.ease import ease
from rewards.meaning import Meaning
from rewards.text import sentences

logger = logging.getLogger(__name__)

Pair = tuple[str, str]

_COLUMNS = (("source", "sentence1", "text"), ("paraphrase", "sentence2", "target"))


@cache
def shipped_pairs(domain: str | None = None) -> list[Pair]:
    """Model-written by a guide that asks for nothing simpler: see `files/paraphrases.md`."""
    rows = (row for row in shipped_rows("paraphrases") if domain in (None, row["domain"]))
    return [(row["source"], row["paraphrase"]) for row in rows]


def read_pairs(data: ParaphraserData) -> list[Pair]:
    if not data.input:
        mends = (mend for name in data.rounds for mend in read_round(name, data.encoding))
        return [(mend.source, mend.mended) for mend in mends] if data.rounds else shipped_pairs()
    pairs = [(a, b) for a, b in read_columns(Path(data.input), _COLUMNS, data.encoding)]
    if not pairs:
        raise UsageError(f"{data.input} has no pairs to train on")
    return pairs


def chosen_pairs(pairs: Sequence[Pair], data: ParaphraserData, store: ModelStore) -> list[Pair]:
    """A user's pairs may run either way and be noisy, so they are first turned and sifted."""
    found = pairs
    if data.input:
        turned = list(map(harder_first, pairs))
        cosines = Meaning(store.encoder(data.meaning_model))(*zip(*turned, strict=True))
        if not (found := closest(turned, cosines, data.min_meaning)):
            raise UsageError(f"no pair is as close as data.min_meaning={data.min_meaning}")
    if not (found := easiest(found, data.min_ease)[: None if data.input else data.corpus_size]):
        raise UsageError(f"no paraphrase saves as much effort as data.min_ease={data.min_ease}")
    logger.info("selected %d of %d paraphrase pairs", len(found), len(pairs))
    return found


def easiest(pairs: Sequence[Pair], least: float) -> list[Pair]:
    """Those with at least this `ease`, the easiest first."""
    eases = {pair: ease(*pair) for pair in pairs}
    return sorted((pair for pair in eases if eases[pair] >= least), key=lambda pair: -eases[pair])


def harder_first(pair: Pair) -> Pair:
    """A split is never turned, because that would teach joining."""
    source, target = pair
    is_split = len(sentences(target)) > len(sentences(source))
    return pair if is_split or ease(source, target) >= ease(target, source) else (target, source)


def closest(pairs: Sequence[Pair], cosines: Sequence[float], least: float) -> list[Pair]:
    """Each source's paraphrase that is closest in meaning (the thesis's section 5.2.1)."""
    best: dict[str, tuple[float, str]] = {}
    for (source, target), cosine in zip(pairs, cosines, strict=True):
        if cosine >= least and cosine > best.get(source, (-1.0, ""))[0]:
            best[source] = (cosine, target)
    return [(source, target) for source, (_, target) in best.items()]
