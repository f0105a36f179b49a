import pytest

from grs_rl.comparison.respelling import is_normalised, respelled


@pytest.mark.parametrize(
    ("source", "text", "expected"),
    [
        (
            "Dr. Li's U.S. trip (in May) cost $1,200.",
            "dr. li 's u.s. trip -lrb- in may -rrb- cost $ 1,200 .",
            None,
        ),
        ("They don’t say “no”.", "they do n't say `` no '' .", None),
        ("A well-known café.", "a well - known café .", None),
        (
            "It rained in Rome, and we left.",
            "it rained in rome . we left .",
            "It rained in Rome. We left.",
        ),
        ("In May, we saw Rome.", "we saw rome in may .", "We saw Rome in May."),
        ("It is costly.", 'it is " dear " ( 5 % ) , too .', 'It is "dear" (5%), too.'),
        ("It is so.", "", ""),
    ],
)
def test_only_edits_differ_from_the_source(source, text, expected):
    assert respelled(source, text) == (source if expected is None else expected)


def test_only_a_file_that_is_mostly_so_is_respelled():
    sources = ["It is so.", "We left.", "It fell."]
    assert is_normalised(sources, ["it is so.", "we left.", "It fell."])
    assert is_normalised(sources, ["It is so .", "We left .", "It fell ."])
    assert not is_normalised(sources, ["it is so.", "We left.", "It fell."])
    assert not is_normalised(["it is so ."], ["it is ."])
