"""The judge's examples: people's labels, planted faults, labelled rounds and a user's own pairs."""

import logging
import random
from collections.abc import Callable, Sequence
from itertools import islice
from pathlib import Path
from typing import TypeVar

from grs_rl.config.recipes import JudgeData
from grs_rl.data.corpora import detokenise
from grs_rl.data.registry import locate
from grs_rl.data.tables import read_columns
from grs_rl.data.wordnet import WordNet
from grs_rl.datasets import rounds
from grs_rl.datasets.dataset import Dataset, Example
from grs_rl.datasets.labelled import Labelled
from grs_rl.datasets.samples import LABELS, shuffled, without_test_sentences
from grs_rl.errors import UsageError
from rewards.readability import length_ratio, rewriting

logger = logging.getLogger(__name__)
T = TypeVar("T")

_SHARES = {"coinco": 0.3, "swords": 0.25, "paraphrases": 0.26, "sentences": 0.15, "paws": 0.04}
_OWN_COLUMNS = (("rewrite", "output", "simplified"), ("label", "faithful"))
_OWN_LABELS = LABELS | {"right": 1, "wrong": 0}
_MOST_WORDS = 30
_HELD_OUT = 300


def judge_examples(data: JudgeData, seed: int) -> Dataset:
    """Validation is on the rounds' held-out sentences, or else on a share of the examples."""
    labelled = [example for path in _rounds(data) for _, example in rounds.read_round(path)]
    held_out = [e for e in labelled if rounds.part_of(e.revision.source) == "validation"]
    train = [e for e in labelled if rounds.part_of(e.revision.source) == "train"]
    train += _own(Path(data.input), data) if data.input else _public(data.corpus_size, seed)
    examples = without_test_sentences(_examples(train), data.exclude)
    logger.info("%d examples, with %d edits", len(examples), sum(len(e.wrong) for _, e in examples))
    if not held_out:
        return Dataset.holding_out(shuffled(examples, seed), most=_HELD_OUT)
    return Dataset(examples, _examples(held_out))


def _examples(found: Sequence[Labelled]) -> list[Example]:
    return [(each.revision.source, each) for each in found if each.wrong]


def _rounds(data: JudgeData) -> list[Path]:
    if data.rounds is None:
        return [] if data.input else rounds.trained_on()
    return list(map(rounds.path_of, data.rounds))


def _own(path: Path, data: JudgeData) -> list[Labelled]:
    names = [[data.column] if data.column else ["source", "text"], *_OWN_COLUMNS]
    found = []
    for source, rewrite, label in read_columns(path, names, data.encoding):
        if label.lower() not in _OWN_LABELS:
            raise UsageError(f"{path}: the label {label[:40]!r} should be 1 (right) or 0 (wrong)")
        found.append(Labelled.whole(source, rewrite, wrong=not _OWN_LABELS[label.lower()]))
    if len({each.located for each in found if each.wrong}) < 2:
        raise UsageError(f"{path} needs changed sentences of both labels, 1 (right) and 0 (wrong)")
    return found


def _public(count: int, seed: int) -> list[Labelled]:
    """Imported late, because a user's own pairs need neither spaCy nor WordNet."""
    from grs_rl.datasets import planting, substitutions
    from grs_rl.datasets.faults import Faults

    rng, size = random.Random(seed), {name: round(count * share) for name, share in _SHARES.items()}
    faults = Faults(WordNet(senses=1), rng)
    from_each = size["sentences"] // len(rounds.DOMAINS)
    plain = [
        sentence
        for domain in rounds.DOMAINS
        for sentence in _some(rounds.sentences_of(domain), from_each, _is_plain, rng)
    ]
    translations = [
        (row[0], row[1])
        for name in ("wmt_human", "wmt_mt")
        for row in read_columns(locate(f"paraphrase/{name}.tsv"), [["source"], ["paraphrase"]])
    ]
    paws = list(read_columns(locate("paws/dev.tsv"), [["sentence1"], ["sentence2"], ["label"]]))
    return [
        *substitutions.coinco_examples(size["coinco"], WordNet(), rng),
        *substitutions.swords_examples(substitutions.swords_for_training(), size["swords"], rng),
        *planting.in_paraphrases(
            _some(translations, size["paraphrases"], _is_close, rng), faults, rng
        ),
        *planting.in_sentences(plain, faults, rng),
        *(
            Labelled.whole(detokenise(first), detokenise(second), wrong=label == "0")
            for first, second, label in rng.sample(paws, min(len(paws), size["paws"]))
        ),
    ]


def _some(items: Sequence[T], count: int, fits: Callable[[T], bool], rng: random.Random) -> list[T]:
    return list(islice(filter(fits, rng.sample(items, len(items))), count))


def _is_plain(sentence: str) -> bool:
    return rounds.part_of(sentence) == "train" and len(sentence.split()) <= _MOST_WORDS


def _is_close(pair: tuple[str, str]) -> bool:
    """Translations that differ more than this often differ in meaning too."""
    near = 0.8 <= length_ratio(*pair) <= 1.2 and 0.15 <= rewriting(*pair) <= 0.7
    return near and len(pair[0].split()) <= _MOST_WORDS
