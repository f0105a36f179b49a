import pytest

from grs_rl.data import pairs

FIRST = "The old bridge was closed for repairs last week."
SECOND = "Last week the old bridge was shut for repairs."
MACHINE = "The old bridge closed last week for repair work."
HELD_OUT = "The tenant must pay the rent on the first day."


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        (SECOND, True),
        ("The bridge was closed.", False),
        ("Nobody could cross it while men were working there.", False),
        (SECOND.removesuffix("."), False),
        ("The old bridge was closed by #NAME# last week.", False),
    ],
)
def test_translations_must_be_close_prose(other, expected):
    assert pairs.is_paraphrase(FIRST, other) == expected


def test_one_direction_of_each_real_pair_is_kept(github, held_out_sets):
    found = [("Go,  now.", "Leave."), ("Leave.", "Go, now."), ("Yes.", "yes!")]
    assert pairs._rows([*found, ("Rain fell.", "It poured.")]) == ["Go, now.\tLeave."]


def test_wmt_pairs_the_translations_of_a_segment(github, held_out_sets):
    close = HELD_OUT.replace("must", "has to")
    github.pin("sources/wmt21/references/t.de-en.ref.A.en", f"{FIRST}\n{HELD_OUT}\n")
    github.pin("sources/wmt21/references/t.de-en.ref.B.en", f"{SECOND}\n{close}\n")
    github.pin("sources/wmt21/system-outputs/t.de-en.hyp.X.en", f"{MACHINE}\n{HELD_OUT}\n")
    assert pairs.wmt_human() == [f"{FIRST}\t{SECOND}"]
    assert pairs.wmt_machine() == [f"{FIRST}\t{MACHINE}", f"{SECOND}\t{MACHINE}"]


def test_paws_keeps_its_header_and_labels(github, held_out_sets):
    rows = ["id\tsentence1\tsentence2\tlabel", "1\tA hit B .\tB hit A .\t0", "2\tX\tIt poured .\t1"]
    github.pin("sources/paws/dev.tsv", "\n".join(rows))
    assert pairs.paws("dev") == rows[:2]
