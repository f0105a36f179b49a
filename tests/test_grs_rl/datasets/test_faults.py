import random

import pytest

from grs_rl.data.wordnet import WordNet
from grs_rl.datasets import planting
from grs_rl.datasets.faults import Faults
from rewards.edits import Revision


@pytest.fixture(scope="module")
def faults():
    return Faults(WordNet(senses=1), random.Random(0))


@pytest.mark.parametrize(
    ("source", "spoiled"),
    [
        ("The room is wet.", "The room is dry."),
        ("You must pay the fee.", "You may pay the fee."),
        ("Rub it on the thumb.", "Rub it on the index."),
        ("We saw the bandages.", "We saw the band."),
        ("Call us if the pain returns.", "Call us."),
        ("We shut the road, which had been the only way into town.", "We shut the road."),
        ("Bring a passport and a photograph.", "Bring a passport."),
        ("It is almost certain.", "It is certain."),
        ("Read clause (4) first.", "Read clause first."),
        ("She has dyspnea (short breath) now.", "She has dyspnea now."),
        ("Give ≥ 9 ml.", "Give 9 ml."),
        ("The box was looked at today.", "The box looked at today."),
        (
            "We sell many kinds of fruit, such as pears from the south.",
            "We sell many kinds of fruit. This was pears from the south.",
        ),
        ("signed by the landlord.", "The landlord was signed by the landlord."),
    ],
)
def test_each_kind_of_harm_can_be_planted(nlp, faults, source, spoiled):
    doc = nlp(source)
    assert spoiled in {Revision(source, (e,)).text for _ in range(60) for e in faults(doc)}


def test_only_the_planted_fault_of_a_paraphrase_is_wrong():
    pair = ("The physician saw the 3 boys in the hall.", "The doctor saw the 3 boys in the hall.")

    def other_number(doc):
        return [e for e in Faults(WordNet(1), random.Random(0))(doc) if e.new.isdecimal()]

    made = planting.in_paraphrases([pair] * 8, other_number, random.Random(0))
    assert {each.wrong for each in made} == {(False,), (False, True)}
