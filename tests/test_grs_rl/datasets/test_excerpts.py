import random

from grs_rl.datasets.excerpts import excerpt, excerpts
from grs_rl.datasets.labelled import Labelled
from rewards.alignment import align


def test_an_excerpt_stops_short_of_other_edits():
    revision = align(
        "We shall now commence the work, as agreed.", "We will now start the work, as agreed."
    )
    assert excerpt(revision, revision.edits[1], 3, 2) == (
        "now commence the work,",
        "now start the work,",
    )
    assert excerpt(revision, revision.edits[0], 1, 1) == ("We shall now", "We will now")


def test_only_rare_swaps_that_are_mostly_right_get_more_practice():
    def labelled(old, new, wrong=False):
        return Labelled(align(f"We {old} it.", f"We {new} it."), (wrong,))

    found = [labelled("commence", "start"), labelled("commenced", "started")]
    found += [labelled("require", "need")] * 5
    found += [labelled("execute", "sign")] * 2 + [labelled("execute", "sign", wrong=True)] * 2
    found += [labelled("adduce", "give")]
    assert list(excerpts(found, 5, random.Random(0))) == [
        ("We commence it.", "We start it."),
        ("We commenced it.", "We started it."),
        ("We commence it.", "We start it."),
    ]
