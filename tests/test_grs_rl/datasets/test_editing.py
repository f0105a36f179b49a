import random

import pytest

from grs_rl.data.wordnet import WordNet
from grs_rl.datasets.editing.reorderings import subject_first
from grs_rl.datasets.editing.splits import split
from grs_rl.datasets.editing.trims import drop_fillers
from grs_rl.datasets.fragments import fragment_examples
from search.syntax import is_fragment
from tests.tiny import SENTENCES


@pytest.mark.parametrize(
    ("sentence", "halves"),
    [
        (
            "The museum bought the painting and lent it to a gallery.",
            "The museum bought the painting. It lent it to a gallery.",
        ),
        (
            "The roads were closed in May and reopened in June.",
            "The roads were closed in May. They were reopened in June.",
        ),
        (
            "Although the harvest was poor, the price stayed low.",
            "The harvest was poor. But the price stayed low.",
        ),
        (
            "The storm hit the coast, causing a lot of damage.",
            "The storm hit the coast. This caused a lot of damage.",
        ),
        (
            "The bridge, which was built in 1894, crosses the river.",
            "The bridge was built in 1894. The bridge crosses the river.",
        ),
        (
            "She went to a school in Galway, where she learned to sing.",
            "She went to a school in Galway. There, she learned to sing.",
        ),
        (
            "Keep the wound dry, and do not lift heavy things.",
            "Keep the wound dry. Do not lift heavy things.",
        ),
        (
            "Do not drive today, because the drug can make you sleepy.",
            "Do not drive today. This is because the drug can make you sleepy.",
        ),
        ("If it bleeds, press on the wound, and call us at once.", None),
        ("He said that the roads were closed and the trains were late.", None),
        ("The council did not close the road and build a wall.", None),
        ("The shop sells bread and fresh milk to locals.", None),
    ],
)
def test_splits(nlp, sentence, halves):
    found = split(nlp(sentence))
    assert (found and " ".join(found)) == halves


@pytest.mark.parametrize(
    ("rule", "sentence", "edited"),
    [
        (drop_fillers, "She also sold various goats.", "She sold goats."),
        (drop_fillers, "It is not very deep.", None),
        (subject_first, "In 1990, she left the farm.", "She left the farm in 1990."),
        (subject_first, "In 1990, she said that he had left.", None),
        (subject_first, "In 1990, she visited Ely, Rye and York.", None),
    ],
)
def test_a_rule_edits_only_where_the_meaning_stays(nlp, rule, sentence, edited):
    assert rule(nlp(sentence)) == (edited or sentence)


def test_fragments_are_negative_and_whole_sentences_positive(nlp):
    examples = fragment_examples(nlp.pipe(SENTENCES), random.Random(0))
    broken = {label: [is_fragment(nlp(t)) for t, y in examples if y == label] for label in (0, 1)}
    assert len(broken[0]) == len(broken[1]) > 25
    assert sum(broken[1]) <= 1 < 10 <= sum(broken[0])


def test_wordnet():
    assert WordNet()("purchase", "VERB") == ["buy"]
    assert WordNet(senses=1)("physician", "NOUN") == ["doctor", "doc", "medico"]
    assert WordNet()("purchase", "ADP") == []
    assert WordNet(senses=1).broader("oak", "NOUN") == ["wood"]
    assert WordNet(senses=1).opposites("buy", "VERB") == ["sell"]
    assert list(map(WordNet().is_abstract, ["method", "wrist", "xqz"])) == [True, False, False]
