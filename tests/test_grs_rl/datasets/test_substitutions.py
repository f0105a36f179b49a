import random

from grs_rl.data.substitutes import Target
from grs_rl.datasets import substitutions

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
