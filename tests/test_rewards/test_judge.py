import pytest

from rewards.edits import Edit, Revision
from rewards.judge import faithfulness, soundness

SOURCE = "The old grey mare left."


@pytest.mark.parametrize(
    ("edits", "expected"),
    [
        ((), 1),
        ((Edit(4, 7, "aged", risk=0.6),), 0.8),
        ((Edit(4, 7, "aged", risk=0.6), Edit(18, 22, "went far off", risk=0.8)), 0.8 * 0.6),
        ((Edit(4, 13, "", risk=0.6),), 0.64),
        ((Edit(0, 4, "", risk=0.6),), 0.8),
        ((Edit(4, 7, "new", risk=1.0),), 0),
    ],
)
def test_an_edit_weighs_more_for_each_content_word_that_it_drops(edits, expected):
    assert faithfulness(Revision(SOURCE, edits)) == pytest.approx(expected)


def test_soundness_is_the_chance_that_every_edit_is_right():
    edits = (Edit(4, 7, "aged", risk=0.1), Edit(18, 22, "went", risk=0.5))
    assert soundness(Revision(SOURCE, edits)) == pytest.approx(0.45)
    assert soundness(Revision(SOURCE)) == 1
