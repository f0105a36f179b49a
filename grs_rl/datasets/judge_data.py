"""The judge's examples: mended rewrites, right paraphrases, people's labels and a user's pairs."""

import logging
import random
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from grs_rl.config.recipes import JudgeData
from grs_rl.data.tables import read_columns
from grs_rl.data.wordnet import WordNet
from grs_rl.datasets.dataset import Dataset, Example
from grs_rl.datasets.labelled import Labelled
from grs_rl.datasets.paraphrases import shipped_pairs
from grs_rl.datasets.rounds import Mend, is_held_out, read_round, shipped_rounds
from grs_rl.datasets.samples import LABELS, shuffled, without_test_sentences
from grs_rl.errors import UsageError

logger = logging.getLogger(__name__)

_SHARES = {"coinco": 0.3, "swords": 0.35, "paraphrases": 0.35}
_OWN_COLUMNS = (("rewrite", "output", "simplified"), ("label", "faithful"))
_OWN_LABELS = LABELS | {"right": 1, "wrong": 0}
_HELD_OUT = 300
_MENDS_FOR_EACH_OTHER = 3


def judge_examples(data: JudgeData, seed: int) -> Dataset:
    """Validation is on the rounds' held-out sentences, or else on a share of the examples."""
    rounds = [read_round(name, data.encoding) for name in _rounds(data)]
    held_out = [mend.labelled for mends in rounds for mend in mends if is_held_out(mend.source)]
    others = _own(Path(data.input), data) if data.input else _public(data.corpus_size, seed)
    train = _round_by_round(rounds, iter(shuffled(others, seed)), seed)
    examples = without_test_sentences(_examples(list(train)), data.exclude)
    logger.info("%d examples, with %d edits", len(examples), sum(len(e.wrong) for _, e in examples))
    if not held_out:
        return Dataset.holding_out(examples, most=_HELD_OUT)
    return Dataset(examples, _examples(held_out))


def _round_by_round(
    rounds: Sequence[Sequence[Mend]], others: Iterator[Labelled], seed: int
) -> Iterator[Labelled]:
    """A new round only adds to the end, so a run can take it up as if it had always been there."""
    for mends in rounds:
        trained = (mend for mend in shuffled(mends, seed) if not is_held_out(mend.source))
        for at, mend in enumerate(trained):
            yield from _contrast(mend)
            yield from islice(others, at % _MENDS_FOR_EACH_OTHER == 0)
    yield from others


def _contrast(mend: Mend) -> list[Labelled]:
    """A wrong rewrite comes with its mend, which is right and differs only at the fault."""
    if not any((read := mend.labelled).wrong):
        return [read]
    return [read, Labelled.whole(mend.source, mend.mended, wrong=False)]


def _examples(found: Sequence[Labelled]) -> list[Example]:
    return [(each.revision.source, each) for each in found if each.wrong]


def _rounds(data: JudgeData) -> Sequence[str]:
    if data.rounds is None:
        return [] if data.input else shipped_rounds()
    return data.rounds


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
    from grs_rl.datasets import substitutions

    rng, size = random.Random(seed), {name: round(count * share) for name, share in _SHARES.items()}
    written = [pair for pair in shipped_pairs() if not is_held_out(pair[0])]
    return [
        *substitutions.coinco_examples(size["coinco"], WordNet(), rng),
        *substitutions.swords_examples(substitutions.swords_for_training(), size["swords"], rng),
        *(
            Labelled.whole(source, paraphrase, wrong=False)
            for source, paraphrase in shuffled(written, seed)[: size["paraphrases"]]
        ),
    ]
