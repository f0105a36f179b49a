"""Complex-simple pairs, for `train supervised` alone. Those that ship are in `files/`."""

import logging
from itertools import compress
from pathlib import Path

from grs_rl.config.recipes import SupervisedData
from grs_rl.data.overlap import held_out
from grs_rl.data.tables import read_columns
from grs_rl.datasets.dataset import Dataset
from grs_rl.datasets.samples import shuffled, without_test_sentences
from grs_rl.datasets.shipped import shipped_rows
from grs_rl.errors import UsageError
from grs_rl.scoring.store import ModelStore
from rewards.judge import Faithfulness

logger = logging.getLogger(__name__)

Pair = tuple[str, str]

_COLUMNS = (("source", "complex", "text"), ("simple", "rewrite", "simplified", "target"))


def supervision(data: SupervisedData) -> str:
    return "your own pairs" if data.input else "model-written examples"


def supervised_pairs(data: SupervisedData, seed: int, store: ModelStore) -> Dataset:
    """The shipped examples are of sentences that no test set has."""
    pairs = _own(Path(data.input), data, store) if data.input else _shipped(data.corpus_size, seed)
    return Dataset.holding_out(shuffled(without_test_sentences(pairs, data.exclude), seed), 200)


def _shipped(count: int, seed: int) -> list[Pair]:
    pairs = [(row["source"], row["rewrite"]) for row in shipped_rows("plain")]
    return shuffled(pairs, seed)[:count]


def _own(path: Path, data: SupervisedData, store: ModelStore) -> list[Pair]:
    names = [[data.column] if data.column else _COLUMNS[0], _COLUMNS[1]]
    pairs = [(source, simple) for source, simple in read_columns(path, names, data.encoding)]
    if not pairs:
        raise UsageError(f"{path} has no pairs to train on")
    if data.drop_test_overlap:
        unseen = [not any(text in held_out() for text in pair) for pair in pairs]
        pairs = _keeping(pairs, unseen, "overlap a test set (data.drop_test_overlap)")
    if data.min_faithfulness:
        scores = Faithfulness(store.judge(data.judge))(*zip(*pairs, strict=True))
        faithful = [score >= data.min_faithfulness for score in scores]
        pairs = _keeping(pairs, faithful, "are false by the judge (data.min_faithfulness)")
    return pairs


def _keeping(pairs: list[Pair], good: list[bool], fault: str) -> list[Pair]:
    if not any(good):
        raise UsageError(f"no pair is left to train on: all {len(pairs)} {fault}")
    logger.info("dropped %d of %d pairs that %s", good.count(False), len(pairs), fault)
    return list(compress(pairs, good))
