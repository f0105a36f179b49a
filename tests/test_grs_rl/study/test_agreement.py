import pytest

from grs_rl.study.agreement import krippendorff_alpha, share_alike

# The four observers of Krippendorff's "Computing Krippendorff's Alpha-Reliability" (2011).
UNITS = [
    list(map(int, unit))
    for unit in "111 2232 3333 3333 2222 1234 4444 1121 2222 555 11".split()  # noqa: SIM905
]


@pytest.mark.parametrize(("ordinal", "published"), [(False, 0.743), (True, 0.815)])
def test_alpha_has_its_authors_values(ordinal, published):
    assert round(krippendorff_alpha(UNITS, ordinal), 3) == published


def test_alpha_is_undefined_where_every_answer_is_the_same():
    assert krippendorff_alpha([[5, 5], [5, 5]], ordinal=True) is None


def test_the_share_of_pairs_that_are_alike():
    assert share_alike([[1, 1, 2], [3, 3, 3]]) == 4 / 6
