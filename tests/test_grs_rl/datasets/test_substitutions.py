import random
from dataclasses import replace

from grs_rl.data.substitutes import Target
from grs_rl.datasets import proposals, substitutions
from rewards.edits import Edit
from search.parsing import SpacyParser

TESTED = "The committee purchased a new building in the middle of the town."


def test_swaps_are_inflected_and_only_clear_verdicts_count():
    target = Target(TESTED, 14, 23, {"buy": 0.9, "get": 0.5, "take up": 0.0})
    found = substitutions.swords_examples([target], 10, random.Random(0))
    assert [(each.revision.edits[0].new, each.wrong) for each in found] == [
        ("bought", (False,)),
        ("took up", (True,)),
    ]


def test_no_sentence_of_the_test_set_is_trained_or_validated_on(monkeypatch):
    other = "Another sentence stands here quite alone."
    dev = [TESTED, f"“{TESTED[:-1]},” she said.", other, other * 8, f"{other * 8} {TESTED}"]
    splits = {"dev": dev, "test": [TESTED]}
    monkeypatch.setattr(substitutions, "swords", lambda s: [Target(t, 0, 3, {}) for t in splits[s]])
    monkeypatch.setattr(substitutions, "_swords_test", substitutions._swords_test.__wrapped__)
    assert [target.sentence for target in substitutions.swords_for_training()] == [other]
    assert [target.sentence for target in substitutions.swords_for_validation()] == [other * 8]


def test_hard_words_are_rare_ordinary_and_apart(nlp):
    [parse] = SpacyParser(nlp)(["Okonkwo must procure a well-ventilated, commodious dwelling."])
    assert [word.text for word in proposals.hard_words(parse)] == ["procure", "commodious"]


def test_the_favourite_is_the_least_risky_option_of_each_place():
    risks = {"group": 0.4, "board": 0.1, "bought": 0.2, "sold": 0.9, "got": 0.3}

    def judge(revisions):
        return [r.keeping(replace(e, risk=risks[e.new]) for e in r.edits) for r in revisions]

    places = [[Edit(4, 13, "group"), Edit(4, 13, "board")], []]
    places += [[Edit(14, 23, new) for new in ("sold", "bought", "got")]]
    [chosen] = proposals.favourites(judge, [TESTED], [places])
    assert chosen == [Edit(4, 13, "board", risk=0.1), Edit(14, 23, "bought", risk=0.2)]
