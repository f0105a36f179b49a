import json
from dataclasses import replace
from pathlib import Path

import pytest

import grs_rl
from grs_rl.comparison.setups import setup_of
from grs_rl.config.recipes import SupervisedData
from grs_rl.data.overlap import HeldOut
from grs_rl.datasets import supervision
from grs_rl.scoring.store import ModelStore
from grs_rl.storage.files import read_lines
from grs_rl.systems.assembly import system_config
from grs_rl.systems.safety import SafetyNet, net_guards
from tests.tiny import SENTENCES, SHORTENED

FALSE = f"{SENTENCES[0]},It is false.\n"
TESTED = "We bought a small red house by the sea.,We got a house.\n"
GOOD = f'"{SENTENCES[1]}",{SHORTENED}\n'


@pytest.fixture
def train(tiny, write, monkeypatch):
    def judge(revisions):
        return [
            r.keeping(replace(e, risk=float("false" in r.text)) for e in r.edits) for r in revisions
        ]

    monkeypatch.setattr(ModelStore, "judge", lambda *_: judge)
    monkeypatch.setattr(
        supervision, "held_out", lambda: HeldOut(["we bought a small red house by a sea"])
    )

    def command(rows):
        settings = (f"model={tiny.bart}", "precision=fp32", "batch_size=2", "max_tokens=128")
        pairs = write("pairs.csv", f"Complex,Simple\n{rows}")
        return (
            "train",
            "supervised",
            "-i",
            pairs,
            "--out",
            "run",
            *(f"--set={s}" for s in settings),
        )

    return command


def test_it_drops_and_counts_bad_pairs_and_ppo_goes_on_as_supervised(cli, train, ppo_config):
    result = cli(*train(FALSE + TESTED + GOOD), "--steps", 8)
    assert "dropped 1 of 3 pairs that overlap a test set" in result.err
    assert "dropped 1 of 2 pairs that are false by the judge" in result.err
    first, *_, last = map(json.loads, read_lines(Path("run/metrics.jsonl")))
    assert last["loss"] < first["loss"]

    later = grs_rl.train(ppo_config, "later", overrides={"model": "./run", "steps": 1})
    assert setup_of(system_config(later))["Supervision"] == "your own pairs"
    assert cli("export", later, "--out", "merged").status == 0
    assert "It is supervised, by your own pairs." in Path("merged/README.md").read_text()


@pytest.mark.parametrize(
    ("rows", "message"),
    [("", "has no pairs"), (FALSE, "all 1 are false"), (TESTED, "all 1 overlap a test set")],
)
def test_no_pair_left_is_one_line(cli, train, rows, message):
    result = cli(*train(rows))
    assert result.status == 2
    assert message in result.err.splitlines()[-1]


def test_the_shipped_examples_teach_no_gloss_and_nothing_that_a_guard_would_undo():
    found = supervision.supervised_pairs(SupervisedData(), 0, None)
    assert (len(found.train), len(found.held_out)) == (9396, 200)
    net = SafetyNet(net_guards())
    assert [pair for pair in found.held_out if net.broken(*pair)] == []
    assert sum(new.count("(") > old.count("(") for old, new in found.train) < 5
