import math

import numpy as np
import pytest

from rewards import readability
from rewards.acceptability import KeptAcceptability
from rewards.entailment import Entailment
from rewards.entities import Entities
from rewards.fluency import Fluency
from rewards.meaning import Meaning, unit
from rewards.rarity import Rarity
from rewards.text import plain_words
from rewards.vector_margin import VectorMargin, required_cosine

VECTORS = {"the": [0, 0, 1], "cat": [1, 0, 0], "kitten": [0.8, 0.6, 0], "slept": [0, 1, 0]}
RARITY = Rarity(["the cat slept", "the cat", "the dog", "the"])


def encode(texts):
    rows = [np.array([VECTORS[w] for w in plain_words(t)], float).reshape(-1, 3) for t in texts]
    return [unit(words.sum(0)) for words in rows]


def test_meaning_is_a_cosine():
    sources, rewrites = ["The cat slept."] * 3, ["The kitten slept.", "The cat.", ""]
    assert Meaning(encode)(sources, rewrites)[1:] == pytest.approx([2 / math.sqrt(6), 0])


def test_a_copy_is_entailed_without_asking_the_model():
    expert = Entailment(lambda pairs: [{("a", "b"): 0.2}[pair] for pair in pairs])
    assert expert(["a", "a"], ["a", "b"]) == [1, 0.2]


def test_rarity_from_a_corpus_and_from_wordfreq():
    assert [RARITY.idf(word) for word in ("The", "cat", "dog", "emu")] == [0, 1, 2, 16]
    assert RARITY.log_probability("cat") == pytest.approx(math.log(2 / 8))
    assert Rarity().idf("buy") < 9 < Rarity().idf("procure")


def test_fluency_is_the_exponent_of_slor():
    fluency = Fluency(lambda texts: [math.log(0.5)] * len(texts), RARITY)
    # The unigram probability is 4/8 x 2/8, so the model is 4 times surer, over two tokens.
    assert fluency(["s", "s"], ["the cat", ""]) == pytest.approx([2, 0])


def test_entities_never_veto():
    assert Entities(lambda texts: [0, 2])(["s", "s"], ["a", "b"]) == [0.01, 2.01]


def test_the_vector_gate_loosens_with_length():
    assert [required_cosine(n) for n in (5, 25, 80)] == pytest.approx([0.995, 0.84988, 0.7], 1e-4)
    margin = VectorMargin(lambda word: np.array(VECTORS.get(word, [0, 0, 0]), float), RARITY)
    assert margin("the cat slept", "cat") == pytest.approx(1 / math.sqrt(5) - 0.995)


@pytest.mark.parametrize(
    ("word", "count"),
    [("the", 1), ("he", 0), ("make", 1), ("table", 2), ("nation", 2), ("racism", 3), (",", 0)],
)
def test_syllables(word, count):
    assert readability.syllables(word) == count


def test_surface_measures():
    source, rewrite = "The cat sat on the mat today.", "The cat sat. It was on the mat."
    assert readability.reading_ease(source, rewrite) == pytest.approx(206.835 - 4.06 - 84.6)
    assert readability.longest_sentence(source, rewrite) == 5
    assert readability.length(source, rewrite) == 10
    assert readability.length_ratio(source, rewrite) == 8 / 7
    assert readability.rewriting(source, rewrite) == 2 / 6


def test_acceptability_is_measured_against_the_sources_own():
    odds = {"Of the town.": 0.2, "Of a town.": 0.3, "We go.": 0.8, "Go we.": 0.2}
    kept = KeptAcceptability(lambda texts: [odds[text] for text in texts])
    assert kept(["Of the town.", "We go."], ["Of a town.", "We go. Go we."]) == [1, 0.25]
