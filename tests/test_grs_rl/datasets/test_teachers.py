import json
from pathlib import Path

import pytest

import grs_rl
from grs_rl.generation.rewriter import Rewriter
from tests.tiny import SENTENCES

BREVITY = """
from pathlib import Path

def brevity(sources, texts):
    with Path("calls.txt").open("a") as log:
        log.write("call\\n")
    return [1 / len(text) for text in texts]
"""


@pytest.fixture
def settings(parrot, write):
    write("mine.py", BREVITY)
    reward = write("r.yaml", "function: mine.py:brevity")
    search = f"kind: search\nreward: {reward}\nmax_steps: 1\n"
    write("cutter.yaml", search + "operations: {remove: {kind: remove, threshold: 1}}")
    return {
        "model": parrot,
        "reward": reward,
        "min_reward": 0,
        "data.input": write("in.txt", SENTENCES[0]),
        "teachers": {
            "searches": ["cutter.yaml"],
            "temperature": 0.1,
        },
        "precision": "fp32",
        "finetune": "full",
        "batch_size": 1,
        "steps": 60,
        "optimizer.learning_rate": 0.01,
    }


def test_a_model_learns_what_the_search_found_and_a_resume_searches_no_more(settings):
    [taught] = grs_rl.load("cutter.yaml")(SENTENCES[:1])
    run = grs_rl.train("distill", "run", overrides=settings)
    [learned] = grs_rl.load(run, overrides={"safety_net": False})(SENTENCES[:1])
    assert learned.text == taught.text != SENTENCES[0]

    calls = Path("calls.txt").read_text()
    grs_rl.train("distill", "run", overrides={"steps": 61}, resume=True)
    assert Path("calls.txt").read_text() == calls
    assert json.loads((run / "metrics.jsonl").read_text().splitlines()[-1])["step"] == 61


def test_nothing_good_enough_is_a_clear_error(settings):
    with pytest.raises(grs_rl.UsageError, match="no rewrite reached min_reward=1"):
        grs_rl.train("distill", "run", overrides=settings | {"min_reward": 1})


def test_with_no_samples_the_searches_alone_teach_and_their_time_is_kept(settings, monkeypatch):
    monkeypatch.setattr(Rewriter, "best", lambda *_: 1 / 0)
    run = grs_rl.train("distill", "run", overrides=settings | {"steps": 1, "teachers.samples": 0})
    [[_, best]] = json.loads(next(run.glob("rewrites/*.jsonl")).read_text())
    assert (best["teacher"], best["seconds"] > 0) == ("cutter.yaml", True)
