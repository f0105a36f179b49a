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


def test_weighted_terms_are_averaged_into_one_factor():
    terms = [
        Term("a", table(x=1.0), weight=3),
        Term("b", table(x=0.0), weight=1),
        Term("c", table(x=0.5)),
    ]
    [score] = Product(terms, "abc", skips_vetoed=True)(["s"], ["x"])
    assert (score.total, score.parts, score.signature) == (0.375, {"a": 1, "b": 0, "c": 0.5}, "abc")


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
