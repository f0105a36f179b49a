"""The teacher that needs no model: recasts and splits by the parse, then easier wordings."""

from collections.abc import Callable, Sequence
from functools import partial

from spacy.tokens import Doc

from grs_rl.data.wordnet import WordNet
from grs_rl.datasets.editing import recasts
from grs_rl.datasets.editing.splits import split
from grs_rl.datasets.wording.phrasebook import Phrasebook, reworded
from grs_rl.models.parsers import load_spacy

_LONG_SENTENCE = 15
"""In words. A shorter one is not split."""


def drafts(sources: Sequence[str], book: Phrasebook) -> list[str]:
    """Some of their edits are wrong, so a label or the judge has to choose."""
    verb_for_noun = partial(recasts.verb_for_noun, verbs_behind=WordNet(senses=2).verbs_behind)
    rules: list[Callable[[Doc], str]] = [recasts.plain_condition, recasts.active, verb_for_noun]
    rules += [_halved, partial(reworded, book=book)]
    texts, docs = list(sources), dict[str, Doc]()
    for rule in rules:
        new = [text for text in texts if text not in docs]
        docs.update(zip(new, load_spacy().pipe(new), strict=True))
        texts = [rule(docs[text]) for text in texts]
    return texts


def _halved(doc: Doc) -> str:
    halves = split(doc) if len(doc.text.split()) >= _LONG_SENTENCE else None
    return " ".join(halves) if halves else doc.text
