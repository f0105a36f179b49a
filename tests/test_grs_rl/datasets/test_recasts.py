import pytest

from grs_rl.datasets.editing.recasts import active, plain_condition, verb_for_noun


@pytest.mark.parametrize(
    ("sentence", "recast"),
    [
        ("The fee is set by the council.", "The council sets the fee."),
        ("The forms were signed by both parents in May.", "Both parents signed the forms in May."),
        ("In June, the claim will be checked by us.", "In June, we will check the claim."),
        ("The plan has been approved by the owners.", "The owners have approved the plan."),
        ("The fee is not set by the council.", None),
        ("No fee is charged by the council.", None),
        ("The fee is set in April.", None),
    ],
)
def test_active(nlp, sentence, recast):
    assert active(nlp(sentence)) == (recast or sentence)


@pytest.mark.parametrize(
    ("sentence", "recast"),
    [
        ("Should you need help, call us.", "If you need help, call us."),
        ("Should the payment be late, we will write.", "If the payment is late, we will write."),
        ("Should you call us?", None),
        ("You should call us.", None),
    ],
)
def test_plain_condition(nlp, sentence, recast):
    assert plain_condition(nlp(sentence)) == (recast or sentence)


@pytest.mark.parametrize(
    ("sentence", "recast"),
    [
        ("Rest after the removal of the cast.", "Rest after removing the cast."),
        ("Rest after the quick removal of the cast.", None),
        ("The removal of the cast is quick.", None),
    ],
)
def test_verb_for_noun(nlp, sentence, recast):
    assert verb_for_noun(nlp(sentence), lambda noun: ["take", "remove"]) == (recast or sentence)
