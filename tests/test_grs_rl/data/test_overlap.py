import pytest

from grs_rl.data.overlap import HeldOut, held_out


@pytest.mark.parametrize(
    ("sentence", "overlaps"),
    [
        ("it -LRB- Ann 's -RRB- won .", True),
        ("One two three four five six red blue.", True),  # Three of its five 4-grams.
        ("One two three four five six red blue green.", False),  # Three of six.
        ("One two three four five a b c d e.", False),  # Each half is in another sentence.
        ("It won.", False),
        ("...", False),
    ],
)
def test_copies_and_near_copies(sentence, overlaps):
    held = HeldOut(["It (Ann's) won.", "One two three four five six.", "Five a b c d e.", ""])
    assert (sentence in held) == overlaps


def test_sources_and_references_are_held_out_but_no_training_part(held_out_sets):
    held = ["The trial enrolled forty adults.", "It rained hard.", "It poured."]
    assert [s for s in [*held, "The cohort was followed for years."] if s in held_out()] == held
