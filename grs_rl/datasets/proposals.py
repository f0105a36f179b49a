"""Edits that might make a sentence easier, and the judge's favourites among them."""

from collections.abc import Sequence
from itertools import chain, zip_longest

from grs_rl.data.wordnet import WordNet
from grs_rl.models.masked_lm import MaskedLm
from rewards.alignment import align
from rewards.edits import Edit, Revision, touch
from rewards.judge import Judge
from rewards.morphology import fit_form
from rewards.text import FUNCTION_WORDS, zipf
from search.parsing import Parse, Word
from search.surface import cut, replace

Options = list[Edit]
"""Edits for one place in a sentence, of which at most one can be made."""

_OPEN_CLASSES = ("NOUN", "VERB", "ADJ", "ADV")
_HARD = 4.5
_EASIER_BY = 0.25
_MOST_HARD_WORDS = 5
_MOST_CUT_WORDS = 16


def hard_words(parse: Parse) -> list[Word]:
    """The rarest ordinary words, in order, no two of them neighbours."""
    plain = [
        (at, word)
        for at, word in enumerate(parse.words)
        if word.pos in _OPEN_CLASSES and word.text.isalpha() and not word.in_entity
        if (word.text.islower() or at == 0) and zipf(word.text.lower()) < _HARD
        if not set("-'’/") & set(parse.text[max(0, word.start - 1) : word.end + 1])
    ]
    chosen: dict[int, Word] = {}
    for at, word in sorted(plain, key=lambda place: zipf(place[1].text.lower())):
        if len(chosen) < _MOST_HARD_WORDS and not {at - 1, at + 1} & chosen.keys():
            chosen[at] = word
    return [chosen[at] for at in sorted(chosen)]


def swaps(
    parses: Sequence[Parse], suggest: MaskedLm, synonyms: WordNet, count: int
) -> list[list[Options]]:
    """For each hard word, up to `count` easier ones: first those that both sources offer."""
    places = list(map(hard_words, parses))
    rows = list(zip(parses, places, strict=True))
    guesses = suggest([(p.text, [(word.start, word.end) for word in own]) for p, own in rows])
    return [
        [
            _as_edits(parse.text, word, _easier(word, list(guessed), synonyms)[:count])
            for word, guessed in zip(own, found, strict=True)
        ]
        for (parse, own), found in zip(rows, guesses, strict=True)
    ]


def cuts(parse: Parse) -> list[Edit]:
    """Each phrase taken out, unless it is very long."""
    text = parse.text
    spans = (span for span in parse.phrases if len(text[slice(*span)].split()) <= _MOST_CUT_WORDS)
    found = (align(text, cut(text, *span)).edits for span in spans)
    return [edits[0] for edits in found if len(edits) == 1]


def apart(edits: Sequence[Edit]) -> list[Edit]:
    """Those that touch no earlier one, so that they can be made together."""
    kept: list[Edit] = []
    for edit in edits:
        if not any(touch((edit.start - 1, edit.end + 1), (k.start, k.end)) for k in kept):
            kept.append(edit)
    return kept


def favourites(
    judge: Judge, sources: Sequence[str], places: Sequence[Sequence[Options]]
) -> list[list[Edit]]:
    """The least risky option for each place. One reading tries an option at every place."""
    trials = [
        [Revision(source, tuple(filter(None, row))) for row in zip_longest(*own)]
        for source, own in zip(sources, places, strict=True)
    ]
    judged = iter(judge(list(chain.from_iterable(trials))))
    chosen = []
    for own, tried in zip(places, trials, strict=True):
        read = [edit for _ in tried for edit in (next(judged) or Revision("")).edits]
        by_place = ([e for e in read if e.end in {o.end for o in options}] for options in own)
        chosen.append([min(each, key=lambda e: e.risk or 0.0) for each in by_place if each])
    return chosen


def _easier(word: Word, guessed: Sequence[str], synonyms: WordNet) -> list[str]:
    def usable(options: Sequence[str]) -> list[str]:
        forms = (fit_form(option.lower(), word.pos, word.tag) for option in options)
        least = zipf(word.text.lower()) + _EASIER_BY
        return [
            new
            for new in forms
            if new.isalpha() and new not in FUNCTION_WORDS and zipf(new) > least
        ]

    fitting, listed = usable(guessed), usable(synonyms(word.lemma.lower(), word.pos))
    in_turn = filter(None, chain.from_iterable(zip_longest(fitting, listed)))
    return list(dict.fromkeys([*(new for new in fitting if new in listed), *in_turn]))


def _as_edits(text: str, word: Word, options: Sequence[str]) -> Options:
    found = (align(text, replace(text, word.start, word.end, new)).edits for new in options)
    return [edits[0] for edits in found if len(edits) == 1]
