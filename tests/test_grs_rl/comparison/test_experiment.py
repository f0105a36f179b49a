"""Search against learning: like nets, both measures tested, a run's start, and what it cost."""

import json
from pathlib import Path

import pytest

import grs_rl
from grs_rl.comparison import payoff
from grs_rl.comparison.entries import parse_entries
from grs_rl.comparison.ranking import Ranking
from grs_rl.comparison.results import Row
from grs_rl.models.checkpoints import SHIPPED
from grs_rl.models.traits import Traits
from tests.tiny import SENTENCES

SOURCES = [f"We purchase {n} hats." for n in range(40)]


@pytest.mark.parametrize(
    ("beside", "settings", "nets"),
    [
        ([], [], {"run": False}),
        (["grs", "identity"], [], {"run": False}),
        (["policy", "student"], [], {"run": True}),
        (["policy", "grs"], [], {"run": False, "run with the net": True}),
        (["grs"], ["run:safety_net=true"], {"run": True}),
        (["grs"], ["run:level=light"], {"run": True}),
    ],
)
def test_a_run_takes_the_net_only_where_the_rows_beside_it_have_one(parrot, beside, settings, nets):
    entries = parse_entries([*beside, parrot], settings)
    assert {entry.name: entry.system.safety_net for entry in entries if entry.run} == nets


@pytest.fixture
def experiment(cli, ppo_config, write, rewriting):
    """The run mends every sentence, and its start none."""
    run = grs_rl.train(ppo_config, "mine", overrides={"steps": 2})
    rewriting(
        lambda config, source: grs_rl.Result(
            source, source.replace("purchase", "buy") if config.model == str(run) else source
        )
    )
    write("short.py", "def short(_, texts):\n    return [float('buy' in t) for t in texts]\n")
    reward = write("r.yaml", "function: short.py:short")

    def compare(*rows, sources=SOURCES):
        refs = write("refs.txt", "\n".join(sources).replace("purchase", "buy"))
        data = ("--sources", write("in.txt", "\n".join(sources)), "--refs", refs)
        result = cli("compare", *rows, *data, "--reward", reward, "--out", "out")
        return result, json.loads(Path("out/results.json").read_text())

    return compare


def test_a_run_is_set_against_its_own_start_on_both_measures(experiment):
    result, found = experiment("mine")
    _, start, run, _ = found["systems"]
    assert (start["name"], run["reward_interval"]) == ("start of mine", [1, 1])
    assert run["reward_p_values"]["start of mine"] == run["p_values"]["start of mine"] < 0.01
    assert "mine has the highest reward, 1.000." in result.out
    assert (
        f"The training of mine took SARI from {start['sari']:.2f} to 91.67, which "
        "is significant (p < 0.01), and reward from 0.000 to 1.000, which is significant"
    ) in found["verdict"]
    logged = map(json.loads, Path("mine/metrics.jsonl").read_text().splitlines())
    assert run["training_seconds"] == pytest.approx(sum(line["seconds"] for line in logged))
    assert "Reward interval" in result.out


def test_a_start_that_has_a_row_gets_no_second_one(experiment, tiny):
    _, found = experiment(tiny.bart, "mine")
    assert [row["name"] for row in found["systems"]][1:-1] == ["tiny bart", "mine"]
    assert "The training of mine, which began as tiny bart, took" in found["verdict"]


def test_a_run_that_was_trained_on_test_sentences_is_named(experiment):
    result, found = experiment("mine", sources=[*SOURCES, SENTENCES[0].upper(), SENTENCES[1]])
    [caution] = found["cautions"]
    assert caution == "mine was trained on 2 of the 42 sentences of in.txt"
    assert f"warning: {caution}" in result.err


def test_a_comparison_repeats_the_caution_that_weights_carry(experiment, write):
    write("mine/adapter/traits.json", '{"caution": "is for benchmarks"}')
    assert experiment("mine")[1]["cautions"] == ["mine is for benchmarks"]
    assert "often changes the meaning" in Traits.of(SHIPPED / "grs-ppo").caution


def test_training_has_paid_once_it_has_saved_its_seconds_on_the_best_search():
    def row(name, sari, seconds, **metrics):
        decoding = {"Decoding": "greedy" if metrics else "search"}
        return Row(name, {"sari": sari, "seconds": seconds, **metrics}, setup=decoding)

    rows = [row("poor", 30, 9), row("search", 40, 4)]
    rows += [row("quick", 45, 0.25, training_seconds=1500), row("big", 45, 5, training_seconds=9)]
    assert payoff.best_search(Ranking(rows, "sari", falling=["sari"])) == rows[0]
    search = payoff.best_search(Ranking(rows, "sari"))
    assert payoff.against_search(payoff.with_break_even(rows, search), search) == [
        "quick takes 0.25 s a sentence and search 4.00 s, so its 1,500 s of training are paid for "
        "after 400 sentences.",
        "big takes 5.00 s a sentence and search 4.00 s, so its 9 s of training are never paid for.",
    ]
