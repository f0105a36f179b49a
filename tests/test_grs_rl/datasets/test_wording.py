import random
from collections import Counter

import pytest

from grs_rl.data.wordnet import WordNet
from grs_rl.datasets.drafts import drafts
from grs_rl.datasets.wording.options import Proposers, mined_swaps
from grs_rl.datasets.wording.phrasebook import phrasebook, reworded
from grs_rl.datasets.wording.places import hard_words, stock_phrases
from grs_rl.datasets.wording.trials import trials

BOOK = {
    "notify/VERB": ["tell", "inform"],
    "ascertain/VERB": ["find out"],
    "additional/ADJ": ["new"],
    "prior to/": ["before"],
    "prior/ADV": ["earlier"],
    "discomfort/NOUN": ["pain"],
    "accordingly/ADV": [""],
}


@pytest.mark.parametrize(
    ("sentence", "easier"),
    [
        ("We notified her prior to an additional visit.", "We told her before a new visit."),
        ("She ascertains the cause.", "She finds out the cause."),
        ("Accordingly, we won’t notify you.", "We won’t tell you."),
        ("Report any discomfort.", "Report any pain."),
        ("Report any pain or discomfort.", None),
        ("It says “we will notify you” on the form.", None),
        ("It is an additional-rate tax.", None),
    ],
)
def test_wordings_take_the_form_of_their_place(nlp, sentence, easier):
    assert reworded(nlp(sentence), BOOK) == (easier or sentence)


def test_the_phrasebook_has_only_what_was_mostly_right():
    rows = [
        ("commence/VERB", ["start", "open"], ["do"]),
        ("commence/VERB", ["start"], ["open", "do"]),
        ("tribunal/NOUN", ["court"], []),
        *[("tribunal/NOUN", [], ["court"])] * 2,
        *[("cheque/NOUN", ["check"], [])] * 2,
        *[("the issuance of/", ["issuance of"], [])] * 2,
        ("museum/NOUN", ["site"], []),
        ("museum/NOUN", [], ["place"]),
        *[("duly/ADV", [""], [])] * 2,
        *[("promptly/ADV", ["", "soon"], [])] * 2,
        *[("merely/ADV", [""], []), ("merely/ADV", [], [""])] * 2,
    ]
    records = [{"key": key, "right": right, "wrong": wrong} for key, right, wrong in rows]
    assert phrasebook(records) == {
        "commence/VERB": ["start"],
        "duly/ADV": [""],
        "promptly/ADV": ["soon", ""],
    }


def test_a_stock_phrase_is_one_whose_words_keep_together(nlp):
    texts = [f"We wrote prior to the {noun}." for noun in ("visit", "move", "sale", "vote")]
    assert stock_phrases(nlp.pipe([*texts, "We wrote subsequent to the visit."])) >= {"prior to/"}
    assert stock_phrases(nlp.pipe(texts[:3])) == set()


def test_proposers_vote_and_offer_only_easier_dictionary_forms(nlp):
    [place] = hard_words(nlp("The work commenced today."))
    mined = mined_swaps([("It commences today.", "It starts today.")])
    assert mined["commences"] == Counter(starts=1)
    options = Proposers(WordNet(), mined)(place, ["ended", "inaugurated", "started"], 9)
    assert options[0] == "start"
    assert {"end", "begin"} <= set(options)
    assert "inaugurate" not in options


def test_wordnet_has_phrases_and_the_words_behind_others():
    assert WordNet().wordings("hypertension", "NOUN") == ["high blood pressure"]
    assert "kidney" in WordNet().wordings("renal", "ADJ")
    assert "remove" in WordNet().verbs_behind("removal")


def test_a_draft_is_recast_split_and_reworded(nlp):
    long = "We will notify you of the result in writing, and you can then ask us for a review."
    assert drafts([long, "Should you need help, call us.", "Side effects"], BOOK) == [
        "We will tell you of the result in writing. You can then ask us for a review.",
        "If you need help, call us.",
        "Side effects",
    ]


def test_trials_try_an_option_at_every_place_and_keep_its_label(nlp):
    records = [
        {"span": [3, 11], "key": "notify/VERB", "right": ["tell"], "wrong": ["warn"]},
        {"span": [16, 24], "key": "prior to/", "right": [], "wrong": ["after"]},
    ]
    found = list(trials(nlp("We notified her prior to the visit."), records, 2, random.Random(0)))
    labels = [(e.new, bad) for x in found for e, bad in zip(x.revision.edits, x.wrong, strict=True)]
    assert sorted(labels) == [("after", True), ("told", False), ("warned", True)]
    assert [len(each.wrong) for each in found] == [2, 1]
