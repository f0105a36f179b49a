import pytest

from rewards.first_release.swaps import SWAPS_FILE, Swaps, swaps, unreplaced, unvouched


def test_a_row_has_forms_stand_ins_and_opposites():
    assert swaps("causing") == Swaps(forms=("cause", "causes", "caused"))
    assert swaps("commence") == Swaps(close=("start", "begin"), opposites=("end", "terminate"))
    assert "book" in swaps("novel").loose
    assert swaps("inner").opposites == ("outer",)
    assert swaps("wrist") == Swaps()


@pytest.mark.parametrize(
    ("source", "rewrite", "doubtful"),
    [
        ("The physician purchased it.", "The doctor bought it.", set()),
        ("She broke her wrist.", "She broke her hand.", {"hand"}),
        ("The physician left.", "The physician left a doctor.", {"doctor"}),
        ("It hit, causing harm.", "It hit. This caused harm.", set()),
        ("They sold the residence.", "They sold the house.", set()),
        ("You must sell the residence.", "You must sell the house.", {"house"}),
        ("The river meandered.", "The river turned.", set()),
        ("The river must meander.", "The river must turn.", {"turn"}),
    ],
)
def test_a_new_word_has_to_stand_in_for_one_that_is_gone(source, rewrite, doubtful):
    assert unvouched(source, rewrite) == doubtful


@pytest.mark.parametrize(
    ("source", "rewrite", "missing"),
    [
        ("The physician left.", "The doctor left.", set()),
        ("She broke her wrist.", "She broke it.", {"wrist"}),
        ("The proof was insufficient.", "The proof was good.", {"insufficient"}),
        ("The method worked.", "The way worked.", set()),
        ("You must pay prior to noon.", "You must pay before noon.", set()),
    ],
)
def test_a_needed_word_has_to_leave_a_stand_in(source, rewrite, missing):
    assert unreplaced(source, rewrite) == missing


def test_every_row_of_the_table_reads():
    words = [line.split("\t")[0] for line in SWAPS_FILE.read_text("utf-8").splitlines()]
    assert words == sorted(set(words))
    assert all(any(swaps(word)) for word in words)
