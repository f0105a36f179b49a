"""Right and wrong word swaps, from people's judgements."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import cycle, islice

from spacy.tokens import Doc

from grs_rl.data.corpora import fingerprint
from grs_rl.data.substitutes import Target, coinco, swords
from grs_rl.data.wordnet import WordNet
from grs_rl.datasets.labelled import Labelled
from grs_rl.models.parsers import load_spacy
from rewards.alignment import align
from rewards.edits import Edit, Revision, touch
from rewards.morphology import inflect
from rewards.text import zipf
from search.surface import replace

_MOST_WORDS = 34
_SWAPS_A_SENTENCE = 5
_TELLING_LETTERS = 12
_EVERYDAY = 3.6
"""A simplifier's wrong words are common ones, and rare ones would give the label away."""


def swords_examples(targets: Sequence[Target], count: int, rng: random.Random) -> list[Labelled]:
    """Equally many swaps that most raters accepted and that none did."""
    docs = load_spacy().pipe(target.sentence for target in targets)
    rows = list(zip(targets, docs, strict=True))
    right = [(t, d, new) for t, d in rows for new, share in t.substitutes.items() if share > 0.5]
    wrong = [(t, d, new) for t, d in rows for new, share in t.substitutes.items() if share == 0]
    size = min(count // 2, len(right), len(wrong))
    return [
        Labelled.of(Revision(target.sentence, (edit,)), [is_wrong])
        for is_wrong, pool in ((False, right), (True, wrong))
        for target, doc, lemma in rng.sample(pool, size)
        for edit in _swap(target, doc, lemma)
    ]


def swords_for_training() -> list[Target]:
    return [target for target in swords("dev") if _is_trainable(target.sentence)]


def swords_for_validation() -> list[Target]:
    """The sentences of SWORDS dev that are too long to be trained on."""
    long = (target for target in swords("dev") if len(target.sentence.split()) > _MOST_WORDS)
    return [target for target in long if not _is_tested(target.sentence)]


def coinco_examples(count: int, wordnet: WordNet, rng: random.Random) -> Iterator[Labelled]:
    """Right: what people agreed on, unless it is broader. Wrong: what they gave only elsewhere."""
    usable = [targets for targets in coinco() if _is_trainable(targets[0].sentence)]
    rng.shuffle(usable)
    elsewhere: dict[str, list[str]] = defaultdict(list)
    for target in (target for targets in usable for target in targets):
        elsewhere[_word(target)] += target.substitutes
    docs = load_spacy().pipe(targets[0].sentence for targets in usable[:count])
    for targets, doc in islice(cycle(zip(usable, docs, strict=False)), count):
        labels: dict[Edit, bool] = {}
        for target in rng.sample(targets, len(targets)):
            span = doc.char_span(target.start, target.end, alignment_mode="expand")
            if not span or span[0].pos_ in ("PROPN", "AUX") or "’" in span.text:
                continue
            lemma, part = span[0].lemma_.lower(), span[0].pos_
            broader, same = wordnet.broader(lemma, part), wordnet(lemma, part)
            given = target.substitutes
            right = [w for w, n in given.items() if n + (w in same) - (w in broader) >= 3]
            others = [*elsewhere[_word(target)], *broader, *wordnet.sisters(lemma, part)[:6]]
            wrong = [w for w in others if w not in (*given, *same, lemma) and zipf(w) > _EVERYDAY]
            is_wrong = rng.random() < 0.42
            if options := wrong if is_wrong else right:
                labels |= dict.fromkeys(_swap(target, doc, rng.choice(options)), is_wrong)
        made = Revision(doc.text).keeping(_apart(list(labels))[:_SWAPS_A_SENTENCE])
        yield Labelled.of(made, [labels[edit] for edit in made.edits])


def _apart(edits: Sequence[Edit]) -> list[Edit]:
    """Those that touch no earlier one, so that they can be made together."""
    kept: list[Edit] = []
    for edit in edits:
        if not any(touch((edit.start - 1, edit.end + 1), (k.start, k.end)) for k in kept):
            kept.append(edit)
    return kept


def _is_trainable(sentence: str) -> bool:
    telling = len(fingerprint(sentence)) > _TELLING_LETTERS
    return telling and len(sentence.split()) <= _MOST_WORDS and not _is_tested(sentence)


def _is_tested(sentence: str) -> bool:
    """SWORDS was built on CoInCo, and the two do not always end a sentence in the same place."""
    own = fingerprint(sentence)
    return any(own in other or other in own for other in _swords_test())


@cache
def _swords_test() -> set[str]:
    prints = {fingerprint(target.sentence) for target in swords("test")}
    return {each for each in prints if len(each) > _TELLING_LETTERS}


def _word(target: Target) -> str:
    return target.sentence[target.start : target.end].lower()


def _swap(target: Target, doc: Doc, lemma: str) -> tuple[Edit, ...]:
    """The lemma in the target's form, as one edit, or as none where it changes nothing."""
    span = doc.char_span(target.start, target.end, alignment_mode="expand")
    tag, words = span[0].tag_ if span else "", lemma.split()
    head = 0 if tag.startswith("V") else -1
    words[head] = inflect(words[head], tag)
    text = replace(target.sentence, target.start, target.end, " ".join(words))
    edits = align(target.sentence, text).edits
    return edits if len(edits) == 1 else ()
