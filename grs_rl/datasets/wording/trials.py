"""The labelled options for each place, as rewrites that a judge can learn from."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import compress, zip_longest
from typing import Any

from spacy.tokens import Doc

from grs_rl.datasets import rounds
from grs_rl.datasets.labelled import Labelled
from grs_rl.datasets.proposals import apart
from grs_rl.datasets.wording.phrasebook import labelled_wordings
from grs_rl.datasets.wording.places import hard_words, phrases
from grs_rl.models.parsers import load_spacy
from rewards.alignment import align
from rewards.edits import Edit, Revision

Record = Mapping[str, Any]


def wording_examples(each: int, rng: random.Random) -> Iterator[Labelled]:
    """Up to `each` rewrites of every sentence that has labelled wordings."""
    records: dict[str, list[Record]] = defaultdict(list)
    for record in labelled_wordings():
        source = rounds.by_name(record["domain"]).get(record["sentence"])
        if source and rounds.part_of(source) == "train":
            records[source].append(record)
    docs = zip(load_spacy().pipe(records), records.values(), strict=True)
    return as_reread(example for doc, own in docs for example in trials(doc, own, each, rng))


def as_reread(examples: Iterable[Labelled]) -> Iterator[Labelled]:
    """An edit that is wrong in the drafts, which had a second reader, is wrong here too."""
    drafts = (labelled for _, labelled in rounds.read_round(rounds.path_of("drafts")))
    faults = {(d.revision.source, e) for d in drafts for e in compress(d.revision.edits, d.wrong)}
    for example in examples:
        source = example.revision.source
        pairs = zip(example.revision.edits, example.wrong, strict=True)
        yield replace(example, wrong=tuple(bad or (source, edit) in faults for edit, bad in pairs))


def trials(
    doc: Doc, records: Sequence[Record], each: int, rng: random.Random
) -> Iterator[Labelled]:
    """One rewrite tries an option at every place."""
    text = doc.text
    places = {(p.start, p.end, p.key): p for p in (*hard_words(doc), *phrases(doc))}
    columns: list[list[tuple[Edit, bool]]] = []
    for record in records:
        if place := places.get((*record["span"], record["key"])):
            options = [*record["right"], *record["wrong"]]
            drawn = rng.sample(options, min(each, len(options)))
            made = ((align(text, place.reworded(w)).edits, w in record["wrong"]) for w in drawn)
            columns.append([(edits[0], bad) for edits, bad in made if len(edits) == 1])
    for row in zip_longest(*columns):
        wrong = dict(filter(None, row))
        revision = Revision(text).keeping(apart(list(wrong)))
        yield Labelled.of(revision, [wrong[edit] for edit in revision.edits])
