import pytest

from grs_rl.evaluation.flags import flags
from grs_rl.evaluation.grade import Counts, count, syllables

BY_SYLLABLES = {
    1: "the make walked times league don't we've 1,200 https://example.org/a",
    2: "table wanted boxes centre lately being didn’t something well-known create",
    3: "period actual idea basically easier employee management",
    4: "radiation experience information",
}


@pytest.mark.parametrize("number", BY_SYLLABLES)
def test_syllables(number):
    assert [word for word in BY_SYLLABLES[number].split() if syllables(word) != number] == []


def test_the_grade_is_flesch_and_kincaids():
    counts = count("The council will consider your application. Thank you.", "bring a pen")
    assert counts == Counts(sentences=2, words=11, syllables=17)
    assert counts.grade == pytest.approx(0.39 * 11 / 2 + 11.8 * 17 / 11 - 15.59)
    assert count("", "...").grade == 0


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("The form was sent, and it is not being checked.", ["was sent", "is not being checked"]),
        (
            "Rent isn’t usually paid late. It must be rewritten.",
            ["isn’t usually paid", "be rewritten"],
        ),
        ("She is tired, it is red, he is Ahmed, and there is need.", []),
        ("We have paid, and it is indeed unchanged.", []),
    ],
)
def test_passives(text, found):
    assert [flag.text for flag in flags(text) if flag.kind == "passive"] == found


def test_hard_words_are_rare_ones_and_never_names():
    text = "We walked home. Then Mr Quillon promulgated his favourite remuneration."
    assert [(flag.kind, text[flag.start : flag.end]) for flag in flags(text)] == [
        ("hard_word", "promulgated"),
        ("hard_word", "remuneration"),
    ]


def test_a_quotation_of_short_sentences_is_not_long():
    assert flags(f"He said: “{'We all went home late. ' * 6}It was dark.”") == []


def test_a_sentence_is_long_from_26_words():
    short, long = (f"We {'go ' * count}home." for count in (23, 24))
    assert [(flag.kind, flag.text) for flag in flags(f"{short} {long} ")] == [
        ("long_sentence", long)
    ]
