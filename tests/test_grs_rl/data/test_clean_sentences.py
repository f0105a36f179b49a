import pytest

from grs_rl.data.clean_sentences import distinct, is_clean, split


def test_abbreviations_do_not_end_a_sentence():
    assert split('Ask Dr. Lee\n first. She said "No." Go.') == [
        "Ask Dr. Lee first.",
        'She said "No."',
        "Go.",
    ]


@pytest.mark.parametrize(
    ("sentence", "clean"),
    [
        ("You must pay the fee (if any) today.", True),
        ("Bring some proof, e.g. a recent bill.", True),
        ("You must pay the fee.", False),
        ("You must pay the following fees today:", False),
        ("You must pay the fee (if any today.", False),
        ("You must pay at www.example.org today or later.", False),
        ("Fees And Charges That You Must Pay.", False),
        ("You may need vitamin D. The doctor will say.", False),
        ("You must" + " pay" * 49 + ".", False),
    ],
)
def test_only_one_whole_statement_is_clean(sentence, clean):
    assert is_clean(sentence) == clean


def test_repeats_and_templates_are_dropped():
    first, other = "The mayor shall act within 30 days.", "A tenant may end the lease early."
    found = [first, first, first.replace("30", "45"), first.replace("mayor", "board"), other]
    assert distinct(found) == [first, other]
