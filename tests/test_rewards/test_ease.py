import pytest

from rewards.ease import ease, effort
from rewards.text import zipf


def test_effort_counts_content_words_rarity_and_distance():
    assert effort("We go to the house.", set()) == 2
    assert effort("We procure it.", set()) == pytest.approx(1 + 2 * (5 - zipf("procure")))
    assert effort("We procure it.", {"procure"}) == 1
    assert effort("We go " * 8 + "to it.", set()) == pytest.approx(8 + 0.2 * 3.5**2 / 2)


@pytest.mark.parametrize(
    ("hard", "easy"),
    [
        ("They purchased a dwelling.", "They bought a house."),
        ("Prior to noon, telephone us.", "Call us ahead of noon."),
        (
            "We went to the old house on the hill, and we saw that the door was open.",
            "We went to the old house on the hill. And we saw that the door was open.",
        ),
    ],
)
def test_real_ease_is_paid_and_the_way_back_is_charged(hard, easy):
    assert ease(hard, easy) > 0 > ease(easy, hard)


@pytest.mark.parametrize(
    ("source", "rewrite"),
    [
        ("We apologise to our neighbours.", "We apologize to our neighbors."),
        ("The paediatric centre closed.", "The pediatric center closed."),
        ("It is late and we cannot go.", "It's late and we can't go."),
        ("We do not know.", "We don't know."),
        ("The owner’s dog\tran\u00a0off.", "The owner's dog ran off."),
        ("In May, we left.", "We left in May."),
        ("We met Przybylski there.", "We met Przybylski there."),
        ("Hold the button until the light turns blue.", "Hold button until light turns blue."),
        ("", ""),
    ],
)
def test_change_as_such_earns_nothing(source, rewrite):
    assert ease(source, rewrite) == pytest.approx(0)


@pytest.mark.parametrize(
    ("kept", "cut"),
    [
        ("We walked home", " by the old road"),
        (
            "We walked home by the old road in the rain",
            ", and we saw a new house near the main gate",
        ),
        ("", "We walked home"),
    ],
)
def test_saying_less_earns_next_to_nothing(kept, cut):
    assert ease(f"{kept}{cut}.", f"{kept}.") < 0.05 < 1 - len(kept) / len(kept + cut)
