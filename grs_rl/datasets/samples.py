"""Gather each recipe's examples, from the user's files or from the default corpora."""

import logging
import random
from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

from grs_rl.config.recipes import (
    AcceptabilityData,
    Data,
    PpoRecipe,
    SimplicityData,
    SourceData,
    TrlRecipe,
)
from grs_rl.data import corpora, newsela
from grs_rl.data.benchmarks import load_test_set
from grs_rl.data.registry import locate
from grs_rl.data.sentences import iter_sentences
from grs_rl.data.tables import read_columns
from grs_rl.datasets.dataset import Dataset, Example
from grs_rl.datasets.labelled import Labelled
from grs_rl.datasets.paraphrases import shipped_pairs
from grs_rl.datasets.shipped import written_sentences
from grs_rl.errors import UsageError

logger = logging.getLogger(__name__)
T = TypeVar("T")

LABELS = {
    **dict.fromkeys(("1", "1.0", "true", "yes", "simple", "acceptable"), 1),
    **dict.fromkeys(("0", "0.0", "false", "no", "complex", "unacceptable"), 0),
}


def own_sentences(path: str, data: Data) -> list[str]:
    found = list(iter_sentences(Path(path), data.column, data.encoding))
    if not found:
        raise UsageError(f"{path} has no sentences to train on")
    return without_test_sentences(found, data.exclude)


def sources(data: SourceData, seed: int) -> list[str]:
    """Sentences for a policy to practise on."""
    if data.input:
        return shuffled(own_sentences(data.input, data), seed)
    if data.corpus == "newsela":
        return _corpus("newsela", "complex", data.corpus_size, seed, data)
    pairs = shipped_pairs(None if data.corpus == "domains" else data.corpus)
    written = written_sentences() if data.corpus == "domains" else []
    shipped = shuffled(list(dict.fromkeys([*(source for source, _ in pairs), *written])), seed)
    return without_test_sentences(shipped[: data.corpus_size], data.exclude)


def practice(recipe: PpoRecipe | TrlRecipe) -> list[str]:
    """A policy's sentences, less any that it is validated on."""
    return without_test_sentences(sources(recipe.data, recipe.seed), recipe.validation.test_set)


def default_sentences(limit: int, seed: int) -> list[str]:
    """Unsimplified Wikipedia and news sentences, about four to one."""
    news = corpora.onestop("complex", limit // 5, seed)
    return shuffled(corpora.wikipedia("complex", limit - len(news), seed) + news, seed)


def rule_sentences(data: AcceptabilityData, seed: int) -> list[str]:
    """What the rules work on. A user's own examples are never mixed with our corpora unasked."""
    if data.sentences:
        return own_sentences(data.sentences, data)[: data.rule_sentences]
    if data.input or not data.rule_sentences:
        return []
    return without_test_sentences(default_sentences(data.rule_sentences, seed), data.exclude)


def simplicity(data: SimplicityData, seed: int) -> Dataset:
    if data.input:
        examples = _labelled(Path(data.input), data)
    elif data.simple or data.complex:
        if not (data.simple and data.complex):
            raise UsageError("set both data.simple and data.complex")
        examples = _balanced(own_sentences(data.simple, data), own_sentences(data.complex, data))
    else:
        examples = []
        for name in data.corpora:
            share = data.corpus_size // (2 * len(data.corpora))
            sides = (_corpus(name, side, share, seed, data) for side in ("simple", "complex"))
            examples += _balanced(*sides)
    return Dataset.holding_out(shuffled(list(dict.fromkeys(examples)), seed))


def acceptability(data: AcceptabilityData, seed: int) -> Dataset:
    if data.input:
        judged = Dataset.holding_out(shuffled(_labelled(Path(data.input), data), seed))
    else:
        parts = (locate(f"cola/in_domain_{part}.tsv") for part in ("train", "dev"))
        judged = Dataset(*(_labelled(path, Data(exclude=data.exclude)) for path in parts))
    sentences = rule_sentences(data, seed)
    if not sentences:
        return judged
    from grs_rl.datasets.fragments import fragment_examples
    from grs_rl.models.parsers import load_spacy

    made = fragment_examples(load_spacy().pipe(sentences), random.Random(seed))
    return Dataset([*judged.train, *made], judged.held_out)


def shuffled(items: Sequence[T], seed: int) -> list[T]:
    return random.Random(seed).sample(items, len(items))


def without_test_sentences(items: list[T], test_set: str | None) -> list[T]:
    """An item is a text, or a tuple that goes if any text in it is in the test set."""
    if test_set is None:
        return items
    test = load_test_set(test_set)
    seen = {corpora.fingerprint(s) for side in (test.sources, *test.references) for s in side}
    kept = [item for item in items if seen.isdisjoint(map(corpora.fingerprint, _texts(item)))]
    logger.info("dropped %d training sentences that are in %s", len(items) - len(kept), test_set)
    if not kept:
        raise UsageError(f"every training sentence is in {test_set}")
    return kept


def _texts(item: object) -> list[str]:
    parts = item if isinstance(item, tuple) else (item,)
    return [
        part.revision.text if isinstance(part, Labelled) else str(part)
        for part in parts
        if not isinstance(part, int)
    ]


def _corpus(name: str, side: str, limit: int, seed: int, data: Data) -> list[str]:
    read = {"wiki": corpora.wikipedia, "onestop": corpora.onestop, "newsela": newsela.sentences}
    test_set = data.exclude or ("newsela" if name == "newsela" else None)
    return without_test_sentences(read[name](side, limit, seed), test_set)


def _balanced(simple: Sequence[str], hard: Sequence[str]) -> list[Example]:
    """Equally many of each class, so that the classifier's 0.5 means undecided."""
    count = min(len(simple), len(hard))
    if len(simple) != len(hard):
        logger.info("using %d sentences of each class, as many as the smaller has", count)
    return [(text, 1) for text in simple[:count]] + [(text, 0) for text in hard[:count]]


def _labelled(path: Path, data: Data) -> list[Example]:
    names = [[data.column] if data.column else ["text", "sentence"], ["label"]]
    examples: list[Example] = []
    for text, label in read_columns(path, names, data.encoding):
        if label.lower() not in LABELS and text.lower() in LABELS:
            text, label = label, text
        if label.lower() not in LABELS:
            raise UsageError(f"{path}: the label {label[:40]!r} should be 1 or 0")
        examples.append((text, LABELS[label.lower()]))
    if len({label for _, label in examples}) < 2:
        raise UsageError(f"{path} needs sentences of both labels, 1 and 0")
    return without_test_sentences(examples, data.exclude)
