import pytest

from grs_rl import Edit, Result
from grs_rl.documents.grading import down_to, summary
from grs_rl.evaluation.grade import count

SOURCE = "We will commence the work in approximately ten days and subsequently notify you."


def rewritten(source, *swaps):
    edits = [
        Edit(at := source.index(old), at + len(old), new, "swap", risk) for old, new, risk in swaps
    ]
    return Result(source, source).keeping(edits)


RESULT = rewritten(
    SOURCE,
    ("commence", "start", 0.01),
    ("work", "job", 0.01),
    ("approximately", "about", 0.02),
    ("subsequently", "then", 0.3),
    ("notify", "tell", 0.02),
)


@pytest.mark.parametrize(
    ("grade", "new"),
    [
        (11, []),
        (8, ["about"]),
        (6, ["about", "tell"]),
        (5.5, ["start", "about", "tell"]),
        (4, ["about", "then", "tell"]),
        (1, ["start", "about", "then", "tell"]),
    ],
)
def test_the_best_bargains_are_kept_until_the_grade_is_met(grade, new):
    [result] = down_to(grade, [RESULT])
    assert [edit.new for edit in result.edits] == new
    assert set(result.edits) <= set(RESULT.edits)
    assert (count(result.text).grade <= grade) == (grade > 1)


def test_a_split_counts():
    source = (
        "The dog ran to the big old gate by the road, and the cat sat on the warm wall all day."
    )
    result = rewritten(f"It rained a lot. {source}", (", and the", ". The", 0.1), ("big ", "", 0.1))
    assert [edit.new for edit in down_to(0.5, [result])[0].edits] == [". The"]


def test_what_a_glossary_requires_stays_in_an_easy_paragraph():
    result = rewritten(
        "The flat is on the top floor.", ("flat", "apartment", 0.0), ("top ", "", 0.1)
    )
    assert down_to(6, [result])[0].text == "The apartment is on the top floor."


def test_the_summary_says_what_is_still_hard():
    easy, hard = "The cat sat on the mat.", "Remuneration is promulgated by the committee."
    assert summary(6, [easy, ""]) == "grade 0.0 in all; 1 of 1 paragraph(s) at grade 6 or below"
    assert summary(6, [easy, hard]).splitlines() == [
        "grade 7.4 in all; 1 of 2 paragraph(s) at grade 6 or below",
        f"the hardest is at 16.2: {hard}",
        "still hard: remuneration, promulgated",
    ]
    assert summary(6, []) == "there is no prose to grade"
