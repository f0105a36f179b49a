import pytest

from rewards import Product, Shape, Term
from rewards.cache import Cached


def table(**values):
    asked = []

    def expert(sources, candidates):
        asked.append(list(candidates))
        return [values[candidate] for candidate in candidates]

    expert.asked = asked
    return expert


@pytest.mark.parametrize(
    ("shape", "value", "factor"),
    [
        (Shape(), -0.3, -0.3),
        (Shape(at_least=0.7), 0.7, 1),
        (Shape(at_least=0.7), 0.69, 0),
        (Shape(at_least=1, floor=0.2), 0, 0.2),
        (Shape(at_least=0.5, at_most=1.3), 1.4, 0),
        (Shape(ramp=(0.5, 1.0)), 0.625, 0.25),
        (Shape(ramp=(0.5, 1.0)), 7, 1),
        (Shape(ramp=(30, 10)), 15, 0.75),
        (Shape(ramp=(0, 1), floor=0.5), -1, 0.5),
        (Shape(power=-0.25), 16, 0.5),
        (Shape(power=-0.25), 0, 0),
    ],
)
def test_shapes(shape, value, factor):
    assert shape(value) == factor


@pytest.mark.parametrize("lazy", [False, True])
def test_a_score_is_the_product_and_names_the_first_expert_that_gave_nothing(lazy):
    gate = Term("gate", table(x=0.9, y=0.2), Shape(at_least=0.3))
    terms = [Term("a", table(x=0.5, y=0.5)), gate, Term("b", table(x=0.25, y=0))]
    good, bad = Product(terms, "abc", lazy)(["s", "s"], ["x", "y"])
    assert (good.total, good.signature, good.vetoed_by) == (0.125, "abc", None)
    assert (bad.total, bad.vetoed_by) == (0, "gate")


@pytest.mark.parametrize(("lazy", "asked"), [(False, ["x", "y"]), (True, ["y"])])
def test_duplicates_and_vetoed_candidates_cost_nothing(lazy, asked):
    costly = table(x=0.9, y=0.4)
    reward = Product([Term("gate", table(x=0, y=1)), Term("model", costly)], skips_vetoed=lazy)
    assert [score.total for score in reward(["s"] * 3, ["x", "y", "y"])] == [0, 0.4, 0.4]
    assert costly.asked == [asked]


def test_mismatched_arguments_are_refused():
    reward = Product([Term("a", table())])
    assert reward([], []) == []
    with pytest.raises(ValueError, match="2 sources but 1 candidates"):
        reward(["a", "b"], ["c"])
    with pytest.raises(TypeError, match="not strings"):
        reward("ab", "cd")


def test_the_cache_forgets_the_least_recently_used():
    asked = []
    cached = Cached(lambda keys: asked.append(keys) or [key.upper() for key in keys], capacity=2)
    assert cached(["a", "b", "c", "a"]) == ["A", "B", "C", "A"]
    assert cached(["a", "b", "c"]) == ["A", "B", "C"]
    assert asked == [["a", "b", "c"], ["b"]]
