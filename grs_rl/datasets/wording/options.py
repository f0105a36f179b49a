"""Propose easier wordings for a word or phrase. Whether one is right is for others to say."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from grs_rl.data.wordnet import WordNet
from grs_rl.datasets.editing.lexicon import swaps_between
from grs_rl.datasets.wording.places import Place
from rewards.ease import effort
from rewards.mentions import negations
from rewards.morphology import all_forms
from rewards.text import FUNCTION_WORDS, zipf

_EFFORT_OF_A_LETTER = 0.11
_LEAST_GAIN = 0.45
_FAMILIAR = 3.9
_MOST_GUESSES = 14


def gain(old: str, new: str) -> float:
    """The effort that is saved, in everyday words. Of two such words, the shorter is easier."""
    return effort(old, set()) - effort(new, set()) + _EFFORT_OF_A_LETTER * (len(old) - len(new))


def mined_swaps(pairs: Iterable[tuple[str, str]]) -> dict[str, Counter[str]]:
    """What else translators wrote in the same slot, in both directions."""
    found: dict[str, Counter[str]] = {}
    for pair in pairs:
        for first, second in swaps_between(*pair):
            found.setdefault(first, Counter())[second] += 1
            found.setdefault(second, Counter())[first] += 1
    return found


class Proposers:
    def __init__(self, wordnet: WordNet, mined: Mapping[str, Counter[str]]) -> None:
        self._wordnet, self._mined = wordnet, mined

    def __call__(self, place: Place, guesses: Sequence[str], count: int) -> list[str]:
        """Dictionary forms, by the proposers' votes. `guesses` are a masked LM's, best first."""
        wordnet, lemma = self._wordnet, place.lemma
        votes: dict[str, float] = {}
        for weight, offered in (
            (1.0, guesses),
            (1.0, wordnet.wordings(lemma, place.pos)),
            (1.0, self._translated(place)),
            (0.5, wordnet.near(lemma, place.pos)),
            (0.9, _parts(place)),
        ):
            forms = dict.fromkeys(place.dictionary_form(wording.lower()) for wording in offered)
            easier = [wording for wording in forms if _is_easier(wording, place)]
            for rank, wording in enumerate(easier[:_MOST_GUESSES]):
                votes[wording] = votes.get(wording, 0) + weight / (rank + 3)
        best = sorted(votes, key=votes.__getitem__, reverse=True)[:count]
        return [*best, ""] if place.pos in ("ADV", "ADJ", "") else best

    def _translated(self, place: Place) -> list[str]:
        forms = {place.lemma, place.old.lower()}
        forms |= all_forms(place.lemma) if place.pos in ("NOUN", "VERB") else set()
        counts = sum((self._mined.get(form, Counter()) for form in sorted(forms)), Counter())
        return [wording for wording, _ in counts.most_common()]


def _parts(place: Place) -> list[str]:
    """A phrase without its padding: "to" of "in order to"."""
    words = place.lemma.split()
    tails = [" ".join(words[start:]) for start in range(1, len(words))]
    content = [word for word in words if word not in FUNCTION_WORDS and word != place.lemma]
    return [*tails, *content]


def _is_easier(wording: str, place: Place) -> bool:
    words = wording.split()
    if not "".join(words).isalpha() or wording == place.lemma:
        return False
    familiar = all(zipf(w) >= _FAMILIAR or w in place.lemma.split() for w in words)
    is_one_noun = place.pos == "NOUN" and " " not in place.lemma
    only_grammar = is_one_noun and FUNCTION_WORDS.issuperset(words)
    denies = negations(wording) > negations(place.lemma) and len(words) == 1
    saved = min(gain(place.old.lower(), place.in_form(wording)), gain(place.lemma, wording) + 0.3)
    return familiar and not (only_grammar or denies) and saved >= _LEAST_GAIN
