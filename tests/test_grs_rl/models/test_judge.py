import json

import pytest
import torch
from transformers import AutoModelForTokenClassification, AutoTokenizer

import grs_rl
from grs_rl.config.hardware import Hardware
from grs_rl.models.deberta import attend_nearby
from grs_rl.scoring.store import ModelStore
from rewards.alignment import align
from tests.tiny import SENTENCES

SOURCE, REWRITE = "The big dog ran to the town.", "The old dog ran to the sea."
LONG = "The dog ran to the town and back. " * 20


@pytest.fixture
def judge(tiny):
    return ModelStore(Hardware(precision="fp32", device="cpu")).judge(tiny.judge)


@pytest.mark.parametrize("texts", [["We go.", "We go on."], SENTENCES[:3]])
def test_nearby_attention_equals_the_librarys(tiny, texts):
    model = AutoModelForTokenClassification.from_pretrained(tiny.judge).eval()
    batch = AutoTokenizer.from_pretrained(tiny.judge)(texts, padding=True, return_tensors="pt")
    real, stock = batch.attention_mask.bool(), type(model.deberta.encoder.layer[0].attention.self)
    expected = model(**batch).logits[real]
    attend_nearby(model)
    assert type(model.deberta.encoder.layer[0].attention.self) is not stock
    torch.testing.assert_close(model(**batch).logits[real], expected, atol=1e-4, rtol=0)


def test_an_edits_odds_are_the_sum_of_its_tokens_on_both_sides(tiny, judge):
    model = AutoModelForTokenClassification.from_pretrained(tiny.judge).eval()
    batch = AutoTokenizer.from_pretrained(tiny.judge)(SOURCE, REWRITE, return_tensors="pt")
    odds = model(**batch).logits[0, :, 0].exp()
    own = {batch.char_to_token(at, sequence_index=side) for at in (4, 5, 6) for side in (0, 1)}
    total = odds[list(own)].sum().item()
    [read] = judge([align(SOURCE, REWRITE)])
    assert read.edits[0].risk == pytest.approx(total / (1 + total), rel=1e-4)


def test_a_risk_does_not_depend_on_the_batch(tiny, judge):
    other = ModelStore(Hardware(precision="fp32", device="cpu")).judge(tiny.judge)
    [alone] = other([align(SOURCE, REWRITE)])
    _, batched = judge([align(SENTENCES[0], SENTENCES[1]), align(SOURCE, REWRITE)])
    assert [e.risk for e in batched.edits] == pytest.approx([e.risk for e in alone.edits], rel=1e-3)


@pytest.mark.parametrize("rewrite", ["", "The dog ran to the town.", SOURCE + " ", SOURCE[:-1]])
def test_an_edit_without_new_words_has_a_risk_too(judge, rewrite):
    [read] = judge([align(SOURCE, rewrite)])
    assert [0 < edit.risk < 1 for edit in read.edits] == [True]


def test_a_long_pair_is_never_scored_on_its_start(tiny):
    models = [f"experts.{name}.model={tiny.judge}" for name in ("fits_judge", "soundness")]
    reward = grs_rl.load_reward(
        "judged", overrides=[*models, "experts.acceptability=null", "experts.simplicity=null"]
    )
    edited, copied = reward([LONG] * 2, [LONG[:-6] + "home. ", LONG])
    assert (edited.total, edited.parts["fits_judge"], edited.parts["soundness"]) == (0, 0, 0)
    assert (copied.parts["fits_judge"], copied.parts["soundness"]) == (1, 1)


def test_score_gives_the_edits_behind_its_faithfulness(cli, tiny, write):
    files = ("--sources", write("a.txt", SOURCE), "--outputs", write("b.txt", REWRITE))
    judged = write("r.yaml", f"experts: {{f: {{kind: faithfulness, model: {tiny.judge}}}}}")
    plain = write("p.yaml", "experts: {ease: {kind: ease}}")
    with_judge, without = (
        json.loads(cli("score", *files, "--reward", reward, "--format", "jsonl").out)
        for reward in (judged, plain)
    )
    first, second = with_judge["edits"]
    kept = ((1 - first["risk"] ** 2) * (1 - second["risk"] ** 2)) ** 0.5
    assert 0 < 1 - with_judge["f"] == pytest.approx(1 - kept)
    assert without["edits"] == [
        {"start": 4, "end": 7, "new": "old", "kind": "swap", "risk": None},
        {"start": 23, "end": 27, "new": "sea", "kind": "swap", "risk": None},
    ]
