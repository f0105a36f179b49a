import json
import math
from pathlib import Path

import pytest
import torch

import grs_rl
from grs_rl.config.hardware import Hardware
from grs_rl.datasets.labelled import Labelled
from grs_rl.scoring.store import ModelStore
from grs_rl.training.judge import edit_loss
from rewards.alignment import align

SOURCES = [f"The {thing} went to the town {n}." for thing in ("man", "ship") for n in range(30)]
QUICK = {"precision": "fp32", "lora.skip_layers": 0, "batch_size": 12, "micro_batch_size": 12}
QUICK |= {"steps": 60, "optimizer": {"learning_rate": 0.01, "warmup_steps": 0}}


def own_pairs(write, labels=("Right", "wrong")):
    rows = [
        f"{source};{source.replace('town', new)};{label}"
        for source in SOURCES
        for new, label in zip(("city", "sea"), labels, strict=True)
    ]
    return write("mine.csv", "\ufeffMy labels\r\n\r\nSource;Rewrite;Label\r\n" + "\r\n".join(rows))


def risks(run):
    judge = ModelStore(Hardware(precision="fp32")).judge(str(run))
    source = "The man went to the town 45."
    read = judge([align(source, source.replace("town", new)) for new in ("city", "sea")])
    return [revision.edits[0].risk for revision in read]


def test_the_loss_of_located_and_unlocated_faults():
    revision, logits = align("aa in on bb", "cc in on dd"), torch.tensor([1.0, 3.0]).log()
    assert edit_loss(logits, Labelled(revision, (True, False))) == pytest.approx(math.log(2 * 4))
    somewhere = Labelled(revision, (True, True), located=False)
    assert edit_loss(logits, somewhere) == pytest.approx(-math.log(4 / 5))


def test_a_disputed_edit_is_taught_a_risk_of_a_fifth():
    logits = torch.tensor([0.2, 0.2]).logit().requires_grad_()
    disputed = Labelled(
        align("aa in on bb", "cc in on dd"), (False, False), disputed=frozenset({1})
    )
    edit_loss(logits, disputed).backward()
    assert logits.grad.tolist() == pytest.approx([0.2, 0], abs=1e-6)


def test_it_learns_a_users_own_pairs_and_a_later_stage_goes_on_from_there(tiny, write):
    own = {"model": tiny.roberta, "data.input": own_pairs(write)}
    first = grs_rl.train("judge", "first", overrides=QUICK | own)
    assert risks(first) == pytest.approx([0, 1], abs=0.25)
    last_line = Path(first, "metrics.jsonl").read_text().splitlines()[-1]
    assert json.loads(last_line)["validation/auc"] == 1

    barely = {"model": str(first), "steps": 1, "optimizer": {"learning_rate": 1e-9}}
    second = grs_rl.train("judge", "second", overrides=QUICK | own | barely)
    assert risks(second) == pytest.approx(risks(first), abs=1e-3)

    same = grs_rl.train("judge", "same", overrides=QUICK | own | barely | {"same_adapter": True})
    assert risks(same) == pytest.approx(risks(first), abs=1e-3)
    configs = (Path(run, "adapter", "adapter_config.json") for run in (first, second, same))
    assert [json.loads(path.read_text())["r"] for path in configs] == [16, 32, 16]


@pytest.mark.parametrize(
    ("labels", "message"),
    [(("1", "maybe"), "'maybe' should be 1 (right) or 0 (wrong)"), (("1", "1"), "of both labels")],
)
def test_labels_that_cannot_teach_are_refused(refused, tiny, write, labels, message):
    command = ("train", "judge", "--input", own_pairs(write, labels), "--out", "run")
    assert message in refused(*command, f"--set=model={tiny.judge}")
