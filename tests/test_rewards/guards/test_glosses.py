import pytest

from rewards.guards.glosses import all_glosses

SOURCE = "Insulin (a drug) can cause hypoglycemia (low blood sugar) in children (sadly)."


@pytest.mark.parametrize(
    ("rewrite", "passes"),
    [
        ("It can cause hypoglycemia in children.", False),
        ("Hypoglycemia can follow.", False),
        ("It can cause hypoglycemia (too little sugar) in children.", True),
        ("It can cause hypoglycemia. This is low blood sugar.", True),
        ("It can cause low blood sugar in children.", True),
    ],
)
def test_a_hard_word_keeps_its_gloss(rewrite, passes):
    assert all_glosses(SOURCE, rewrite) is passes
