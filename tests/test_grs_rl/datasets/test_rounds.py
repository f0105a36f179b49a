import pytest

from grs_rl.config.recipes import JudgeData
from grs_rl.datasets import judge_data, rounds
from grs_rl.datasets.judge_data import judge_examples
from grs_rl.errors import UsageError

SOURCE = "The physician usually commenced the lengthy examination."
RIGHT = "The doctor usually began the long examination."


@pytest.mark.parametrize(
    ("rewrite", "mended", "wrong", "located"),
    [
        (RIGHT, RIGHT, (False, False, False), True),
        (RIGHT.replace("began", "ended"), RIGHT, (False, True, False), True),
        (
            SOURCE.replace("usually ", "").replace("lengthy", "long"),
            SOURCE.replace("lengthy", "long"),
            (True, False),
            True,
        ),
        (
            SOURCE.replace("The", "Two"),
            SOURCE.replace("The physician usually", "Two physician always"),
            (True,),
            False,
        ),
    ],
)
def test_a_mend_locates_the_wrong_edits(rewrite, mended, wrong, located):
    found = rounds.Mend(SOURCE, rewrite, mended).labelled
    assert (found.wrong, found.located) == (wrong, located)


@pytest.mark.parametrize(
    ("needed", "wrong", "disputed"),
    [
        (None, (True, True, False), set()),
        ("The physician usually began the long examination.", (True, True, False), set()),
        (RIGHT, (False, True, False), {0}),
        ("The doctor usually ended the long examination.", (False, False, False), {0, 1}),
    ],
)
def test_a_second_reader_tells_faults_from_matters_of_taste(needed, wrong, disputed):
    rewrite, mended = RIGHT.replace("began", "ended"), RIGHT.replace("doctor", "physician")
    found = rounds.Mend(SOURCE, rewrite, mended, needed).labelled
    assert (found.wrong, found.disputed) == (wrong, disputed)


def test_a_needless_mend_is_not_taught(write, monkeypatch):
    own = write("own.csv", "source,rewrite,label\nIt is big.,It is huge.,1\nIt is.,It was.,0\n")
    mend = rounds.Mend(SOURCE, RIGHT, RIGHT.replace("doctor", "physician"), needed=RIGHT)
    monkeypatch.setattr(judge_data, "read_round", lambda *_: [mend])
    found = judge_examples(JudgeData(input=str(own), rounds=("any",)), 0)
    assert [each.revision.text for source, each in found.train if source == SOURCE] == [RIGHT]


def test_a_users_round_teaches_the_wrong_rewrite_and_its_mend(write):
    wrong = RIGHT.replace("began", "ended")
    own = write(
        "own.csv", "source,rewrite,label\nIt is big.,It is large.,1\nIt is big.,It is red.,0\n"
    )
    mends = write("mends.csv", f"Source;Rewrite;Mended\n{SOURCE};{wrong};{RIGHT}\n")
    found = judge_examples(JudgeData(input=str(own), rounds=(str(mends),)), 0)
    taught = {each.revision.text: any(each.wrong) for _, each in found.train}
    assert taught == {wrong: True, RIGHT: False, "It is large.": False, "It is red.": True}


def test_a_tenth_round_comes_last(write, monkeypatch):
    paths = [write(f"files/round-{number}.jsonl.bz2", "") for number in (2, 10, 1)]
    monkeypatch.setattr(rounds, "FILES", paths[0].parent)
    assert rounds.shipped_rounds() == ["round-1", "round-2", "round-10"]


def test_a_mistyped_round_is_named():
    with pytest.raises(UsageError, match="unknown round of mends 'round1'; did you mean 'round-1'"):
        rounds.read_round("round1")


def test_no_round_holds_a_sentence_of_the_judges_test():
    trained = [mend for name in rounds.shipped_rounds() for mend in rounds.read_round(name)]
    assert len(trained) >= 20_000
    tested = {mend.source for mend in rounds.shipped_mends("test-mends")}
    assert tested.isdisjoint(mend.source for mend in trained)
