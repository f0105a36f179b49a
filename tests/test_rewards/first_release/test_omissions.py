import pytest

from rewards.first_release.omissions import cut_words


@pytest.mark.parametrize(
    ("source", "rewrite", "cut"),
    [
        ("The deadline moved from May to June.", "The deadline is May to June.", ["moved"]),
        ("It shows the history of tin mining.", "It shows the history of tin.", ["mining"]),
        ("It is the largest city there.", "It is the city there.", ["largest"]),
        ("He broke his left wrist.", "He broke his wrist.", ["left"]),
        ("You must get written consent.", "You must get consent.", ["written"]),
        ("Any man who knowingly lies is fined.", "Any man who lies is fined.", ["knowingly"]),
        ("It is probably a comet.", "It is a comet.", ["probably"]),
        ("Take the pill (not with milk).", "Take the pill.", ["milk"]),
        ("It is an ancient town.", "It is a town.", []),
        ("It is located in a valley.", "It is in a valley.", []),
        ("It subsequently closed.", "It closed.", []),
        ("The mill, which grinds rye, closed.", "The mill closed.", []),
        ("The mill (a ruin) closed.", "The mill closed.", []),
        ("They purchased numerous cows.", "They bought many cows.", []),
        ("It led to surgical removal.", "It led to surgery.", []),
        ("When it was discovered, he found it odd.", "When it was found, he found it odd.", []),
        ("In May, they purchased cows.", "They bought cows in May.", []),
    ],
)
def test_cuts(source, rewrite, cut):
    assert cut_words(source, rewrite) == cut
