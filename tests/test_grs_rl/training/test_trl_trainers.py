import json
from pathlib import Path
from statistics import fmean

import pytest
import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

import grs_rl
from grs_rl.generation.decoder_only import DecoderOnly
from grs_rl.models.checkpoints import resolve
from tests.conftest import PLAIN_REWARD
from tests.tiny import SENTENCES


@pytest.fixture
def settings(tiny, write):
    write("mine.py", PLAIN_REWARD)
    return {
        "model": tiny.gpt2,
        "reward": write("r.yaml", "function: mine.py:letter_e"),
        "data.input": write("in.txt", "It is so.\nGo on now.\n"),
        "device": "cpu",
        "precision": "fp32",
        "finetune": "full",
        "max_tokens": 12,
        "steps": 20,
        "temperature": 1,
        "micro_batch_size": 24,
        "optimizer.learning_rate": 0.03,
    }


def rewards(run):
    return [json.loads(line)["reward"] for line in (run / "metrics.jsonl").read_text().splitlines()]


@pytest.mark.parametrize("recipe", ["grpo", "rloo"])
def test_the_reward_rises(recipe, settings):
    found = rewards(grs_rl.train(recipe, "run", overrides=settings))
    assert len(found) == 20
    assert fmean(found[-3:]) > 1.5 * fmean(found[:3])


def test_a_lora_run_resumes_and_exports(cli, settings, tiny):
    run = grs_rl.train("grpo", "run", overrides=settings | {"finetune": "lora", "steps": 2})
    first, weights = rewards(run), resolve("./run").digest
    grs_rl.train("grpo", "run", overrides={"steps": 3}, resume=True)
    assert rewards(run)[:-1] == first
    assert resolve("./run").digest != weights
    assert cli("export", run, "--out", "merged").status == 0
    ours, merged, untrained = map(fluency, (run, "./merged", tiny.gpt2))
    assert merged == pytest.approx(ours, rel=1e-4)
    assert untrained != pytest.approx(ours, rel=1e-2)


def fluency(model):
    Path("f.yaml").write_text(
        json.dumps({"experts": {"f": {"kind": "fluency", "model": str(model)}}})
    )
    return [score.total for score in grs_rl.load_reward("f.yaml")(SENTENCES[:2], SENTENCES[:2])]


def test_a_decoder_only_model_answers_each_request_in_a_batch(tiny):
    answers = {"It is so.": "It is.", "Go on to the town now.": "Go on."}
    model = AutoModelForCausalLM.from_pretrained(tiny.gpt2)
    tokenizer = AutoTokenizer.from_pretrained(tiny.gpt2)
    request = DecoderOnly(model, tokenizer).request
    optimiser = torch.optim.Adam(model.parameters(), lr=0.01)
    for _ in range(80):
        for text, answer in answers.items():
            asked, said = tokenizer([request(text), f" {answer}</s>"]).input_ids
            labels = torch.tensor([[-100] * len(asked) + said])
            model(torch.tensor([asked + said]), labels=labels).loss.backward()
        optimiser.step()
        optimiser.zero_grad()
    for part in (model, tokenizer):
        part.save_pretrained("taught")
    simplify = grs_rl.load("taught", overrides={"safety_net": False, "precision": "fp32"})
    assert [result.text for result in simplify(list(answers))] == list(answers.values())


def test_it_validates_and_keeps_its_best_step_across_a_resume(settings):
    shared = {"prompt": "Shorter: {text}", "validation": {"every": 1, "keep_best": True}}
    scores = iter([0.5, 0.2, 0.9, 0.1, 0.3])

    def scripted(sources, texts):
        return [next(scores)] if len(texts) == 1 else list(map(len, texts))

    settings.pop("reward")
    own = settings | shared | {"finetune": "lora"}
    run = grs_rl.train("rloo", "run", reward=scripted, overrides=own | {"steps": 3})
    best = resolve("./run").digest
    grs_rl.train("rloo", "run", overrides={"steps": 4}, resume=True)
    lines = [json.loads(line) for line in (run / "metrics.jsonl").read_text().splitlines()]
    assert [line["validation/reward"] for line in lines] == [0.2, 0.9, 0.1, 0.3]
    assert lines[0]["start/reward"] == 0.5
    assert resolve("./run").digest == best
    assert resolve("./run").traits.prompt == "Shorter: {text}"


def test_a_lora_run_trains_in_bf16(settings):
    mixed = {"finetune": "lora", "precision": "bf16", "steps": 2}
    assert len(rewards(grs_rl.train("grpo", "run", overrides=settings | mixed))) == 2


def test_an_encoder_decoder_model_is_refused(tiny, settings):
    with pytest.raises(
        grs_rl.UsageError, match="not decoder-only: train an encoder-decoder with ppo"
    ):
        grs_rl.train("rloo", "run", overrides=settings | {"model": tiny.bart})
