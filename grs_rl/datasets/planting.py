"""Harmless edits mixed with planted faults, so that the judge must tell which is which."""

import random
from collections.abc import Iterator, Sequence

from spacy.tokens import Doc

from grs_rl.datasets.editing.reorderings import subject_first
from grs_rl.datasets.editing.splits import split
from grs_rl.datasets.editing.trims import drop_fillers
from grs_rl.datasets.faults import Faults
from grs_rl.datasets.labelled import Labelled
from grs_rl.datasets.proposals import apart
from grs_rl.models.parsers import load_spacy
from rewards.alignment import align
from rewards.edits import Edit, Revision
from search.syntax import subtree

_SPOILED_PAIRS = 0.6
_LIST_ITEMS = 0.25


def in_paraphrases(
    pairs: Sequence[tuple[str, str]], faults: Faults, rng: random.Random
) -> Iterator[Labelled]:
    """What two translators wrote differently counts as right."""
    docs = load_spacy().pipe(paraphrase for _, paraphrase in pairs)
    for (source, _), doc in zip(pairs, docs, strict=True):
        planted = apart(faults(doc))[: rng.choice((1, 2))] if rng.random() < _SPOILED_PAIRS else []
        made = Revision(doc.text).keeping(planted)
        yield Labelled.at(source, made.text, list(made.new_spans()))


def in_sentences(texts: Sequence[str], faults: Faults, rng: random.Random) -> Iterator[Labelled]:
    """The harmless edits are splits, moves and cut fillers, made along the parse."""
    nlp = load_spacy()
    for whole in nlp.pipe(texts):
        items = [subtree(t).text for t in whole if t.dep_ == "acl" and t.tag_ == "VBN"]
        doc = nlp(f"{items[0]}.") if items and rng.random() < _LIST_ITEMS else whole
        harmless, planted = _harmless(doc), faults(doc)[: rng.choice((1, 2))]
        made = Revision(doc.text).keeping(apart([*planted[:1], *harmless, *planted[1:]]))
        yield Labelled.of(made, [edit in planted for edit in made.edits])


def _harmless(doc: Doc) -> list[Edit]:
    rewrites = (" ".join(split(doc) or [doc.text]), drop_fillers(doc), subject_first(doc))
    return [edit for rewrite in rewrites for edit in align(doc.text, rewrite).edits]
