import pytest

from search.surface import cut, move, replace


def marked(text):
    return text.replace("{", "").replace("}", ""), text.index("{"), text.index("}") - 1


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Ely, {a small city}, lies here.", "Ely lies here."),
        ("{In 1990}, the mill closed.", "The mill closed."),
        ("The mill closed, {leaving ten idle}.", "The mill closed."),
        ("The mill ({built in 1820}) closed.", "The mill closed."),
        ("It is an {old} mill.", "It is a mill."),
        ("It is a {very} old mill.", "It is an old mill."),
        ("It  costs $3.50 {in town}!", "It  costs $3.50!"),
        ("{sadly} it closed", "it closed"),
        ("{Then} iPhones sold.", "iPhones sold."),
    ],
)
def test_cut(before, after):
    assert cut(*marked(before)) == after


@pytest.mark.parametrize(
    ("before", "word", "after"),
    [
        ("It is an {enormous} hall.", "huge", "It is a huge hall."),
        ("A {sincere} man left.", "honest", "An honest man left."),
        ("It is an {advantageous} tool.", "useful", "It is a useful tool."),
        ("{Numerous} people came.", "many", "Many people came."),
        ("The art of the {art} party.", "craft", "The art of the craft party."),
        ("Plan A {concluded} well.", "ended", "Plan A ended well."),
    ],
)
def test_replace(before, word, after):
    assert replace(*marked(before), word) == after


def test_move():
    assert move(*marked("The mill closed {in May}."), 0, False) == "In May, the mill closed."
    assert move(*marked("{In May}, Ann left town."), 21, False) == "Ann left town in May."
    assert move(*marked("Ann left {in May}."), 0, True) == "In May, Ann left."
