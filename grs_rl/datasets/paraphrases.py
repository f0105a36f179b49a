"""The paraphraser's examples: close paraphrases, hard side first, and rewrites made by rule."""

import logging
from collections.abc import Sequence
from pathlib import Path

from grs_rl.config.recipes import ParaphraserData
from grs_rl.data.registry import locate
from grs_rl.data.tables import read_columns
from grs_rl.datasets.dataset import Dataset
from grs_rl.datasets.samples import rule_sentences, shuffled, without_test_sentences
from grs_rl.errors import UsageError
from grs_rl.models.batching import map_batched
from grs_rl.models.checkpoints import resolve
from grs_rl.models.encoder import SentenceEncoder
from grs_rl.models.runtime import Runtime
from rewards import mentions
from rewards.first_release import facts
from rewards.meaning import Meaning
from rewards.readability import compression, easier_words, length_ratio, rewriting
from rewards.text import sentences

logger = logging.getLogger(__name__)

Pair = tuple[str, str]

_CORPORA = ("parabank2", "wmt_mt", "wmt_human")
_COLUMNS = (("source", "sentence1", "text"), ("paraphrase", "sentence2", "target"))
_CANDIDATES_PER_PAIR = 1.5
_SUGGESTIONS = 30


def read_pairs(data: ParaphraserData) -> list[Pair]:
    paths = [Path(data.input)] if data.input else [locate(f"paraphrase/{c}.tsv") for c in _CORPORA]
    pairs = [(a, b) for p in paths for a, b in read_columns(p, _COLUMNS, data.encoding)]
    if not pairs:
        raise UsageError(f"{paths[0]} has no pairs to train on")
    return without_test_sentences(pairs, data.exclude)


def paraphrases(
    pairs: Sequence[Pair], data: ParaphraserData, seed: int, runtime: Runtime
) -> Dataset:
    plain = rule_sentences(data, seed)
    editing = _Editing(pairs, data, runtime) if plain else None
    meaning = Meaning(SentenceEncoder(resolve(data.meaning_model), runtime))

    # Our corpora are large and noisy, so only their most instructive pairs are worth encoding.
    turned = [harder_first(pair) for pair in pairs]
    if not data.input:
        turned = sorted(filter(is_instructive, turned), key=ease_gained, reverse=True)
        turned = turned[: round(data.corpus_size * _CANDIDATES_PER_PAIR)]
    cosines = map_batched(lambda batch: meaning(*zip(*batch, strict=True)), turned, 256)
    most = None if data.input else data.corpus_size
    examples = closest(turned, cosines, data.min_meaning)[:most]
    if not examples:
        raise UsageError(f"no pair is as close in meaning as data.min_meaning={data.min_meaning}")
    logger.info("selected %d of %d paraphrase pairs", len(examples), len(pairs))

    if editing:
        sources, targets = zip(*examples, strict=True)
        examples = list(zip(sources, editing.editor.split(targets), strict=True))
        made = [(a, b) for a, b in zip(plain, editing(plain), strict=True) if a != b]
        logger.info("rules rewrote %d of %d sentences", len(made), len(plain))
        examples += made
    return Dataset.holding_out(shuffled(examples, seed), most=200)


def ease_gained(pair: Pair) -> float:
    return easier_words(*pair) + 0.5 * (1 - compression(*pair))


def harder_first(pair: Pair) -> Pair:
    return max(pair, (pair[1], pair[0]), key=ease_gained)


def is_instructive(pair: Pair) -> bool:
    """One real sentence, changed neither too little nor too much, with its facts intact."""
    source, target = pair
    return (
        9 <= len(source.split()) <= 40
        and 0.7 <= length_ratio(*pair) <= 1.15
        and 0.2 <= rewriting(*pair) <= 0.7
        and len(sentences(source)) == 1
        and mentions.negations(source) == mentions.negations(target)
        and not (facts.invented(*pair) or facts.lost(*pair))
    )


def closest(pairs: Sequence[Pair], cosines: Sequence[float], least: float) -> list[Pair]:
    """Each source's paraphrase that is closest in meaning (the thesis's section 5.2.1)."""
    best: dict[str, tuple[float, str]] = {}
    for (source, target), cosine in zip(pairs, cosines, strict=True):
        if cosine >= least and cosine > best.get(source, (-1.0, ""))[0]:
            best[source] = (cosine, target)
    return [(source, target) for source, (_, target) in best.items()]


class _Editing:
    """All the rules, in the order in which an editor would apply them."""

    def __init__(self, pairs: Sequence[Pair], data: ParaphraserData, runtime: Runtime) -> None:
        from grs_rl.data.wordnet import WordNet
        from grs_rl.datasets.editing.editor import Editor
        from grs_rl.datasets.editing.lexicon import mine
        from grs_rl.datasets.editing.substitutions import Substituter
        from grs_rl.models.masked_lm import MaskedLm

        self.editor, synonyms = Editor(), WordNet(senses=3)
        suggest = MaskedLm(resolve(data.substitution_model), runtime, _SUGGESTIONS)
        self._substitute = Substituter(mine(pairs), synonyms, suggest)

    def __call__(self, texts: Sequence[str]) -> list[str]:
        trimmed = self.editor.parse(self.editor.trim(texts))
        return self.editor.split(self._substitute(list(trimmed)))
