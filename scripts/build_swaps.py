"""Write the stand-ins that paraphrase pairs and WordNet vouch for, and two lists of words.

python scripts/build_swaps.py
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import combinations

import wordfreq
from lemminflect import getAllInflections, getAllLemmas

from grs_rl.config.hardware import Hardware
from grs_rl.config.recipes import ParaphraserRecipe, recipe_config
from grs_rl.data.wordnet import WordNet
from grs_rl.datasets.editing.lexicon import swaps_between
from grs_rl.datasets.paraphrases import Pair, read_pairs
from grs_rl.models.checkpoints import resolve
from grs_rl.models.encoder import SentenceEncoder
from grs_rl.models.runtime import Runtime
from grs_rl.models.word_vectors import WordVectors
from rewards.first_release.swaps import ABSTRACT_NOUNS_FILE, NON_NOUNS_FILE, SWAPS_FILE
from rewards.mentions import negations, numbers
from rewards.text import FUNCTION_WORDS, KNOWN_WORD, plain_words, stem, zipf

WORDS = 60_000
MOST_STAND_INS = 10
RAREST_STAND_IN = 3.7
EVERYDAY = 5.3
PLAIN, HARD = 5.5, 4.9
"""A plain word gets no stand-in, and only a hard noun is worth the risk of a loose one."""
COMPASS = ("north", "south", "east", "west")
NOUN_SHARE = 0.4
PREFIXES = ("over", "under", "mis", "re", "pre", "anti", "non", "sub", "out", "dis", "counter")
"""Each changes what a word means, so "use" does not stand in for "overuse"."""
LINKING = ("become",)
"""Its synonyms fit before an adjective, but not before a noun."""
FINITE = {"VBG": ("VB", "VBZ", "VBD"), "VBN": ("VBD",)}
TAGS = {
    "NOUN": ("NN", "NNS"),
    "VERB": ("VB", "VBZ", "VBD", "VBN", "VBG"),
    "ADJ": ("JJ", "JJR", "JJS"),
    "ADV": ("RB",),
}


@cache
def lemmas(word: str) -> list[tuple[str, str]]:
    """(part of speech, lemma). A word that the dictionary lacks has no part of speech."""
    found = [(pos, forms[0]) for pos, forms in getAllLemmas(word).items() if pos in TAGS]
    return found if found and word not in FUNCTION_WORDS else [("", word)]


def clusters(pairs: list[Pair]) -> Iterator[list[str]]:
    """Each source with all of its paraphrases, such as the translations of one segment."""
    groups: dict[str, set[str]] = {}
    for first, second in pairs:
        group = groups.get(first, {first}) | groups.get(second, {second})
        groups.update(dict.fromkeys(group, group))
    yield from (sorted(group) for text, group in groups.items() if text == min(group))


class Evidence:
    """How often paraphrases put one lemma in another's place, and what WordNet says of the two."""

    def __init__(self, pairs: list[Pair], vectors: WordVectors) -> None:
        self.vectors = vectors
        self.uses: Counter[str] = Counter()
        self.swaps: dict[str, Counter[str]] = defaultdict(Counter)
        for texts in clusters(pairs):
            self.uses.update(
                {lemma for t in texts for w in plain_words(t) for _, lemma in lemmas(w)}
            )
            for one, other in {swap for two in combinations(texts, 2) for swap in _heads(*two)}:
                self.swaps[one][other] += 1

    @cache  # noqa: B019
    def stand_ins(self, lemma: str, pos: str) -> dict[str, bool]:
        """Best first, each with whether it is a close one."""
        if lemma in LINKING:
            return {}
        main, usual, any_sense = (WordNet(senses) for senses in (1, 3, 6))
        swaps, synonyms = self.swaps[lemma], any_sense(lemma, pos)
        broader = usual.broader(lemma, pos)
        opposites = [word for each in TAGS for word in any_sense.opposites(lemma, each)]
        opposites += [lemma.removeprefix(prefix) for prefix in PREFIXES]
        found = {}
        for word in dict.fromkeys(
            [*(word for word, _ in swaps.most_common()), *synonyms, *broader]
        ):
            fits = not pos or word in FUNCTION_WORDS or pos in dict(lemmas(word))
            easy = zipf(word) >= max(RAREST_STAND_IN, zipf(lemma) - 0.3)
            # Paraphrases also swap a noun for its sibling, such as "town" for "city".
            true_of_it = pos != "NOUN" or word in synonyms or word in broader
            if not (fits and easy and true_of_it) or numbers(word) or word in opposites:
                continue
            count, cosine = swaps[word], self.vectors.similarity(lemma, word)
            share = count / (self.uses[lemma] + 5)
            mutual = word in usual(lemma, pos) and lemma in usual(word, pos)
            near = word in usual(lemma, pos) or word in main.broader(lemma, pos)
            everyday = zipf(word) >= max(EVERYDAY, zipf(lemma))
            if (
                (word in synonyms and count >= 2 and share >= 0.03)
                or (mutual and cosine >= (0.5 if count else 0.65))
                or (count >= 3 and share >= 0.12 and (pos != "NOUN" or cosine >= 0.6))
                or (pos != "NOUN" and count and word in synonyms and cosine >= 0.45)
                or (pos != "NOUN" and count >= 2 and share >= 0.06 and cosine >= 0.5)
            ):
                found[word] = True
            elif (
                (count >= 2 and share >= 0.035 and (pos != "NOUN" or cosine >= 0.45))
                or (count and share >= 0.01 and (word in synonyms or word in broader))
                or (count and share >= 0.06 and cosine >= 0.55)
                or (near and cosine >= (0.68 if pos == "NOUN" else 0.42))
                or (everyday and count >= 3 and share >= 0.018 and cosine >= 0.28)
                or (everyday and pos == "VERB" and word in usual(lemma, pos))
                or (everyday and pos == "VERB" and (count or near) and cosine >= 0.37)
                or (word in broader and cosine >= 0.68)
            ):
                found[word] = False
        return found


def true_of(noun: str) -> list[str]:
    """Commoner nouns for the same thing or for its kind, as "book" is for "novel"."""
    wordnet = WordNet(senses=2)
    found = wordnet(noun, "NOUN") + wordnet.broader(noun, "NOUN")
    return [word for word in found if zipf(word) > zipf(noun)]


def _heads(first: str, second: str) -> Iterator[tuple[str, str]]:
    """Swaps of a phrase with one content word, as lemmas and in both directions."""
    for phrases in swaps_between(first, second):
        heads = [
            [word for word in phrase.split() if word not in FUNCTION_WORDS] or phrase.split()
            for phrase in phrases
        ]
        if all(len(head) == 1 for head in heads) and not negations(" ".join(phrases)):
            for (_, one), (_, other) in (
                (a, b) for a in lemmas(heads[0][0]) for b in lemmas(heads[1][0])
            ):
                yield from [(one, other), (other, one)] if one != other else []


def forms(lemma: str, pos: str, tag: str) -> tuple[str, ...]:
    """The dictionary lists no participle for a regular verb, and a plural even for "money"."""
    if not pos or lemma in FUNCTION_WORDS:
        return (lemma,)
    if (lemma, tag) == ("person", "NNS"):
        return ("people", "persons")
    listed = getAllInflections(lemma, pos)
    found: tuple[str, ...] = listed.get(tag, listed.get("VBD", ()) if tag == "VBN" else ())
    uncounted = tag == "NNS" and zipf(lemma) >= EVERYDAY and zipf(found[0] if found else "") < 4.2
    return (lemma,) if uncounted else found


def verb_forms(word: str) -> list[str]:
    """A split or the active voice makes a participle finite. A finite verb keeps its tense."""
    found = (
        form
        for pos, lemma in lemmas(word)
        for participle, finite in FINITE.items()
        if pos == "VERB" and word in forms(lemma, pos, participle)
        for tag in finite
        for form in forms(lemma, pos, tag)[:1]
    )
    return [f for f in dict.fromkeys(found) if f != word and f.isalpha() and zipf(f) >= KNOWN_WORD]


def row(word: str, evidence: Evidence) -> dict[str, bool]:
    """The stand-ins in the form that `word` has. A participle may also become a finite verb."""
    found: dict[str, bool] = {}
    for pos, lemma in lemmas(word):
        tags = [tag for tag in TAGS.get(pos, ("",)) if word in forms(lemma, pos, tag)]
        tags += ["VBD", "VBZ"] if "VBG" in tags else []
        best = list(evidence.stand_ins(lemma, pos).items())[:MOST_STAND_INS]
        best += [(noun, False) for noun in true_of(lemma)] if pos == "NOUN" else []
        for other, close in best:
            for form in (form for tag in tags for form in forms(other, pos, tag)[:1]):
                found[form] = found.get(form, False) or close
    return {
        form: close
        for form, close in found.items()
        if form.isalpha() and stem(form) != stem(word) and zipf(form) >= RAREST_STAND_IN
        if zipf(word) < (PLAIN if close else HARD) and (close or not is_seldom_noun(word))
    }


def opposites(word: str) -> list[str]:
    """WordNet's, in the form that `word` has."""
    found = (
        form
        for pos, lemma in lemmas(word)
        for other in WordNet(senses=3).opposites(lemma, pos)
        for tag in TAGS[pos]
        if word in forms(lemma, pos, tag)
        for form in forms(other, pos, tag)[:1]
    )
    return [form for form in dict.fromkeys(found) if zipf(form) >= KNOWN_WORD and form != word]


def is_seldom_noun(word: str) -> bool:
    uses = {pos: WordNet().uses(lemma, pos) + 1 for pos, lemma in lemmas(word) if pos}
    return uses.get("NOUN", 0) < NOUN_SHARE * sum(uses.values())


def is_abstract_noun(word: str) -> bool:
    return not is_seldom_noun(word) and WordNet().is_abstract(dict(lemmas(word)).get("NOUN", ""))


def write_lists(words: list[str]) -> None:
    """Without directions, or denials such as "ineffective": a model is apt to turn them round."""
    plain = [w for w in words if not (w.startswith(COMPASS) or w.endswith(("less", *opposites(w))))]
    for path, belongs in {
        NON_NOUNS_FILE: is_seldom_noun,
        ABSTRACT_NOUNS_FILE: is_abstract_noun,
    }.items():
        path.write_text("".join(f"{word}\n" for word in filter(belongs, plain)), encoding="utf-8")


def main() -> None:
    recipe = recipe_config("paraphraser", (), None)
    assert isinstance(recipe, ParaphraserRecipe)
    runtime = Runtime.choose(Hardware(precision="fp32"))
    vectors = WordVectors(SentenceEncoder(resolve(recipe.data.meaning_model), runtime).vectors)
    words = sorted(w for w in wordfreq.top_n_list("en", WORDS) if w.isalpha() and w.isascii())
    evidence = Evidence(read_pairs(recipe.data), vectors)
    vectors.learn([lemma for word in words for pos, lemma in lemmas(word) if pos])
    lines = []
    for word in words:
        if word in FUNCTION_WORDS or numbers(word):
            continue
        found = row(word, evidence)
        kinds = ([form for form in found if found[form] is close] for close in (True, False))
        if any(cells := [" ".join(cell) for cell in (verb_forms(word), *kinds, opposites(word))]):
            lines.append("\t".join([word, *cells]).rstrip() + "\n")
    SWAPS_FILE.write_text("".join(lines), encoding="utf-8")
    write_lists(words)


if __name__ == "__main__":
    main()
