import random

import pytest

from grs_rl.data.wordnet import WordNet
from grs_rl.datasets.editing.editor import Editor
from grs_rl.datasets.editing.lexicon import mine
from grs_rl.datasets.editing.reorderings import subject_first
from grs_rl.datasets.editing.splits import split
from grs_rl.datasets.editing.substitutions import Substituter
from grs_rl.datasets.editing.trims import drop_asides, drop_fillers, drop_modifiers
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
    ("sentence", "trimmed"),
    [
        ("Some parts (such as belts) wear out.", "Some parts wear out."),
        ("Some ports (e.g. Hull) closed.", "Some ports closed."),
        ("Take the pill (but not with alcohol) at noon.", None),
        ("Take the pill (if the pain returns) at noon.", None),
        ("Take two tablets (500 mg) at noon.", None),
        ("Bring (i) a passport and (ii) a photograph.", None),
        ("The annual percentage rate (APR) is fixed.", None),
        ("It can cause hypoglycemia (low blood sugar).", None),
        ("Dogs [other than guide dogs] are banned.", None),
        ("Drink fluids (such as juice, but not tea) often.", None),
        ("Take a painkiller (such as aspirin, if you can) first.", None),
        ("Take a small dose (for example 5 mg) first.", None),
        ("Some costs apply, including a fee of £40.", None),
        (
            "Some drugs (such as aspirin) cause syncope (fainting).",
            "Some drugs cause syncope (fainting).",
        ),
    ],
)
def test_an_aside_stays_if_the_reader_may_need_it(sentence, trimmed):
    assert drop_asides(sentence) == (trimmed or sentence)


def test_trims(nlp):
    assert drop_asides("In addition, it sells grain, such as rye.") == "It sells grain."
    assert drop_modifiers(nlp("It subsequently closed.")) == "It closed."
    assert drop_modifiers(nlp("It allegedly closed.")) == "It allegedly closed."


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


def test_the_editor_straightens_each_sentence_of_each_text():
    texts = ["It rained. In May, the roads were closed, but the trains still ran.", "It rained."]
    assert Editor().straighten(texts) == [
        "It rained. The roads were closed in May. But the trains ran.",
        "It rained.",
    ]


def test_fragments_are_negative_and_whole_sentences_positive(nlp):
    examples = fragment_examples(nlp.pipe(SENTENCES), random.Random(0))
    broken = {label: [is_fragment(nlp(t)) for t, y in examples if y == label] for label in (0, 1)}
    assert len(broken[0]) == len(broken[1]) > 25
    assert sum(broken[1]) <= 1 < 10 <= sum(broken[0])


def test_the_lexicon_points_from_hard_to_easy():
    pairs = [("We purchase it.", "We buy it."), ("They buy one.", "They purchase one.")]
    pairs += [("Go prior to noon.", "Go before noon."), ("I saw Zennor.", "I saw Rome.")]
    assert mine(pairs) == {"purchase": {"buy": 2}, "prior to": {"before": 1}}


def test_a_substitute_needs_both_evidence_and_fit(nlp):
    def suggest(queries):
        return [[{"sold": -0.1, "bought": -2.0} for _ in spans] for _, spans in queries]

    substitute = Substituter({"purchase": {"buy": 4}}, lambda *_: [], suggest)
    assert substitute([nlp("They purchased a house.")]) == ["They bought a house."]


def test_wordnet():
    assert WordNet()("purchase", "VERB") == ["buy"]
    assert WordNet(senses=1)("physician", "NOUN") == ["doctor", "doc", "medico"]
    assert WordNet()("purchase", "ADP") == []
    assert WordNet(senses=1).broader("oak", "NOUN") == ["wood"]
    assert WordNet(senses=1).opposites("buy", "VERB") == ["sell"]
    assert WordNet().uses("buy", "VERB") > 20 * WordNet().uses("buy", "NOUN")
    assert list(map(WordNet().is_abstract, ["method", "wrist", "xqz"])) == [True, False, False]
