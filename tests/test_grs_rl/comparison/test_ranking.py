import json
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

from grs_rl.comparison.curves import band, run_log
from grs_rl.comparison.ranking import Ranking
from grs_rl.comparison.results import Row, seed_row
from grs_rl.comparison.statistics import seeds_p_value

DATA = ("--sources", "in.txt", "--out", "out")


def row(name, sari, spread=0.0):
    return Row(name, {"sari": sari}, resamples={"sari": sari + np.linspace(-spread, spread, 1000)})


def seeds(name, *scores):
    return seed_row(name, {at: row(f"{name}{at}", sari) for at, sari in enumerate(scores)})


def test_runs_are_paired_where_their_seeds_are_the_same():
    first, second = [0.3, 0.5, 0.4], [0.2, 0.45, 0.28]
    assert seeds_p_value(dict(enumerate(first)), dict(enumerate(second))) == pytest.approx(
        stats.ttest_rel(first, second).pvalue
    )
    assert seeds_p_value(dict(enumerate(first)), dict(enumerate(second[:2], 5))) == pytest.approx(
        stats.ttest_ind(first, second[:2], equal_var=False).pvalue
    )


def test_leads_that_agree_exactly_are_no_certainty():
    assert seeds_p_value({0: 0.3, 1: 0.8}, {0: 0.2, 1: 0.7}) == 0.5
    assert seeds_p_value({0: 0.3, 1: 0.8}, {0: 0.3, 1: 0.8}) == 1


@pytest.mark.parametrize(
    ("rows", "verdict"),
    [
        (
            [row("a", 30), row("b", 32), Row("human references", {"sari": 45})],
            "b has the highest SARI, 32.00. Its lead of 2 over a is significant (p < 0.01).",
        ),
        (
            [row("a", 30), row("b", 32, spread=4)],
            "b has the highest SARI, 32.00. Its lead of 2 over a is not significant (p = 0.501).",
        ),
        ([row("a", 30), row("b", 30)], "a and b tie for the highest SARI, 30.00."),
        (
            [row("a", 30), row("b", 30), row("c", 29), row("d", 30)],
            "a, b and d tie for the highest SARI, 30.00.",
        ),
        ([row("a", 30)], "No winner: there is only one row to rank."),
        (
            [row("a", 30), row("b0", 29), row("b1", 35), seeds("b", 29, 35)],
            "b (2 seeds) has the highest SARI, 32.00. "
            "Its lead of 2 over a is not significant (p = 0.626).",
        ),
    ],
)
def test_verdicts(rows, verdict):
    assert Ranking(rows, "sari").verdict == verdict


def test_the_lowest_loss_wins():
    rows = [seed_row(name, {0: Row("run", {"loss": loss})}) for name, loss in (("a", 2), ("b", 1))]
    assert Ranking(rows, "loss").verdict == (
        "b has the lowest loss, 1.000. Its lead of 1 over a is "
        "untested: that needs --seeds 2 or more."
    )


def test_without_references_the_reward_decides(cli, write):
    write("in.txt", "aaaa\n" * 40)
    write("mine.py", "def short(a, b):\n    return [1 / len(text) for text in b]\n")
    command = ("compare", write("cut.txt", "aa\n" * 40), *DATA)
    assert cli(*command).out.endswith("No winner: that needs references or --reward.\n")
    assert cli(*command, "--reward", write("r.yaml", "function: mine.py:short")).out.endswith(
        "cut has the highest reward, 0.500. Its lead of 0.25 over identity is "
        "significant (p < 0.01).\n"
    )
    results = json.loads(Path("out/results.json").read_text())
    assert (results["winner"], results["systems"][1]["reward_interval"]) == ("cut", [0.5, 0.5])


def test_a_log_starts_at_step_zero_and_skips_what_overflowed(write):
    lines = [{"step": 1, "kl": None, "validation/sari": 2, "start/sari": 1}, {"step": 2, "kl": 3}]
    log = write("run/metrics.jsonl", "\n".join(map(json.dumps, lines)))
    curves = {key: list(curve.items()) for key, curve in run_log(log.parent).items()}
    assert curves == {"validation/sari": [(0, 1), (1, 2)], "kl": [(2, 3)]}


def test_a_band_is_over_the_steps_that_every_run_has():
    found = band([{1: 0, 2: 2, 3: 4, 4: 9}, {1: 2, 2: 4, 3: 4}], window=2)
    assert (found.steps.tolist(), found.mean.tolist()) == ([1.5, 3], [2, 4])
    assert found.deviation == pytest.approx([2**0.5, 0])
