"""The invariants that other PPO trainers were reported to break."""

import json
import logging
from pathlib import Path
from statistics import fmean

import pytest
import torch
import transformers as hf

import grs_rl
from grs_rl.cluster import Cluster
from grs_rl.config.recipes import recipe_config
from grs_rl.generation.families import task_of
from grs_rl.scoring.store import ModelStore
from grs_rl.systems.assembly import system_config
from grs_rl.training.launch import build_learner
from grs_rl.training.ppo.actor import pad
from grs_rl.training.ppo.diagnostics import Outcome, Warnings, review, summarise
from grs_rl.training.ppo.learner import deal
from grs_rl.training.run_folder import RunFolder
from rewards import Score, Shape
from tests.tiny import SENTENCES, SHORTENED

SOURCES = ["Go.", SENTENCES[0], SENTENCES[9]]
HEALTHY = {
    "zero_rate": 0,
    "clip_fraction": 0,
    "ratio_max": 1,
    "diversity_across_sources": 1,
    "copy_rate": 0,
}


@pytest.fixture
def make_learner(ppo_config):
    def make(*overrides):
        recipe = recipe_config(ppo_config, overrides, None)
        store = ModelStore(recipe)
        return build_learner(recipe, store, Cluster(store.runtime.device), RunFolder(Path("run")))

    return make


@pytest.fixture(params=["bart lora", "bart full", "t5 lora", "t5 full", "llama lora", "gpt2 full"])
def learner(request, make_learner, tiny):
    name, finetune = request.param.split()
    return make_learner(
        f"model={getattr(tiny, name)}",
        f"finetune={finetune}",
        "ppo.temperature=0.7",
    )


def roll_out(learner, sources=SOURCES, count=4):
    return learner.actor.roll_out(sources, count, batch_size=8, micro_batch_size=5)


def logged(run):
    return [json.loads(line) for line in Path(run, "metrics.jsonl").read_text().splitlines()]


def test_log_probs_are_the_same_alone_and_in_a_padded_batch(learner):
    episodes = roll_out(learner)
    together, _, mask = learner.actor.evaluate(episodes)
    for episode, row, real in zip(episodes, together, mask, strict=True):
        alone, _, _ = learner.actor.evaluate([episode])
        torch.testing.assert_close(row[real], alone[0], atol=1e-4, rtol=0)


def test_kl_is_zero_and_the_ratio_is_one_before_any_update(learner):
    episodes = roll_out(learner)
    sampled = pad([episode.log_probs for episode in episodes])
    assert sampled.min() < -1
    reference = pad([episode.reference_log_probs for episode in episodes])
    torch.testing.assert_close(reference, sampled, atol=1e-4, rtol=0)
    torch.testing.assert_close(learner.actor.evaluate(episodes)[0], sampled, atol=1e-4, rtol=0)


def test_the_reference_stays_put_while_the_policy_moves(learner):
    before = roll_out(learner)
    for number in (1, 2):
        learner.step(number, SOURCES, {})
    moved = learner.actor.evaluate(before)[0]
    assert (moved - pad([episode.log_probs for episode in before])).abs().max() > 0.01
    after = roll_out(learner)
    with torch.no_grad():
        start = type(learner.trainable)(
            learner._recipe, task_of(learner.trainable.start), learner._store.runtime
        )
        fresh = type(learner.actor)(start, learner._recipe.ppo, learner._store.runtime).evaluate(
            after
        )[0]
    references = pad([episode.reference_log_probs for episode in after])
    torch.testing.assert_close(references, fresh, atol=1e-4, rtol=0)


def test_forced_tokens_are_not_actions(make_learner):
    learner = make_learner()
    policy = learner.actor.policy
    assert policy.prompt == [policy.eos, policy.tokenizer.bos_token_id]
    episodes = roll_out(learner)
    assert max(len(episode.tokens) for episode in episodes) > 2
    for episode in episodes:
        assert policy.eos not in episode.tokens[:-1]
        assert len(episode.log_probs) == len(episode.reference_log_probs) == len(episode.tokens)


def test_an_episode_without_eos_gets_the_fixed_score(make_learner):
    learner = make_learner("ppo.unfinished_score=-2")
    learner.actor.model.final_logits_bias[0, learner.actor.policy.eos] = -100
    episodes = roll_out(learner, ["Go."], 1)
    assert [score.total for score in learner.score(episodes)] == [-2]


def test_minibatches_are_even_and_keep_a_sources_samples_together():
    deals = [deal(12, 3, 2, f"{seed}") for seed in range(20)]
    assert all(turns[::3] == turns[1::3] == turns[2::3] and sum(turns) == 6 for turns in deals)
    assert len(set(map(tuple, deals))) == 6
    assert deal(4, 4, 4, "") == [0, 1, 2, 3]


def test_micro_batches_do_not_change_the_gradient(make_learner):
    gradients = []
    for size in (1, 12):
        learner = make_learner(f"micro_batch_size={size}", "ppo.minibatches=1")
        episodes = roll_out(learner)
        learner.update(1, learner.estimate(episodes, [at % 5 for at in range(12)], 0.1))
        found = [p.grad.flatten() for p in learner.actor.parameters() if p.requires_grad]
        gradients.append(torch.cat(found))
    assert gradients[0].norm() > 0.01
    torch.testing.assert_close(*gradients, atol=1e-5, rtol=1e-4)


@pytest.mark.parametrize("name", ["bart", "t5", "llama"])
def test_checkpointing_keeps_fewer_activations_for_the_same_gradient(make_learner, tiny, name):
    gradients, kept = [], []
    for setting in ("false", "true"):
        learner = make_learner(f"model={getattr(tiny, name)}", f"gradient_checkpointing={setting}")
        episodes, saved = roll_out(learner), []
        with torch.autograd.graph.saved_tensors_hooks(
            lambda t, s=saved: s.append(t) or t, lambda t: t
        ):
            loss = learner.actor.evaluate(episodes)[0].sum()
        loss.backward()
        found = [p.grad.flatten() for p in learner.actor.model.parameters() if p.grad is not None]
        gradients.append(torch.cat(found))
        kept.append(len(saved))
    assert gradients[0].norm() > 0.01
    torch.testing.assert_close(*gradients)
    assert kept[1] < kept[0] / 2


@pytest.fixture(scope="module")
def ditherer(tiny, tmp_path_factory):
    """A tiny BART that keeps each of two words of a sentence as often as it swaps it."""
    torch.manual_seed(0)
    model = hf.AutoModelForSeq2SeqLM.from_pretrained(tiny.bart)
    tokenizer = hf.AutoTokenizer.from_pretrained(tiny.bart)
    halves = (SHORTENED, SHORTENED.replace("old", "new"))
    targets = [*halves, *(text.replace("bridge", "road") for text in halves)]
    batch = tokenizer([SHORTENED] * 4, text_target=targets, padding=True, return_tensors="pt")
    optimizer = torch.optim.Adam(model.parameters(), lr=0.01)
    for _ in range(200):
        optimizer.zero_grad()
        model(**batch).loss.backward()
        optimizer.step()
    folder = tmp_path_factory.mktemp("ditherer")
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder)


SWAPS = """
def swaps(sources, texts):
    return [0.25 * ("new" in text) + 0.25 * ("road" in text) for text in texts]

def one_swap(sources, texts):
    return [score * (score < 0.5) for score in swaps(sources, texts)]
"""


@pytest.fixture
def dither(ditherer, write):
    """Train it by a shipped recipe, with nothing changed of the objective."""
    write("swaps.py", SWAPS)

    def train(out, reward="swaps", recipe="grs-ppo", **settings):
        overrides = {"model": ditherer, "data.input": write("in.txt", SHORTENED), "steps": 12}
        overrides |= {"reward": write("r.yaml", f"function: swaps.py:{reward}"), "validation": None}
        overrides |= {"precision": "fp32", "optimizer.learning_rate": 0.003, "batch_size": 8}
        return grs_rl.train(recipe, out, overrides=overrides | settings)

    return train


@pytest.mark.parametrize(("recipe", "precision"), [("grs-ppo", "fp32"), ("ppo", "bf16")])
def test_reward_rises_under_the_shipped_settings(dither, recipe, precision):
    rewards = [line["reward"] for line in logged(dither("run", recipe=recipe, precision=precision))]
    assert rewards[0] < 0.32 < 0.42 < fmean(rewards[-3:])


def test_a_larger_coefficient_gives_a_smaller_kl(dither):
    logs = (logged(dither(f"{c}", **{"ppo.kl_coefficient": c})) for c in (0, 0.2, 2))
    free, held, tied = (fmean(line["kl"] for line in log[-4:]) for log in logs)
    assert free > 1.5 * held > 3 * tied


def test_a_veto_that_only_two_edits_together_trip_is_learned(dither):
    def both(run):
        samples = map(json.loads, (run / "samples.jsonl").read_text().splitlines())
        return fmean(len(sample["edits"]) == 2 for sample in samples if sample["step"] > 9)

    assert both(dither("vetoed", "one_swap")) < 0.2 < 0.7 < both(dither("free"))


@pytest.mark.parametrize(("asked", "count"), [(None, 48), (5, 5)])
def test_the_logged_reward_is_that_of_the_logged_samples(dither, asked, count):
    run = dither("run", steps=1, logged_samples=asked)
    samples = list(map(json.loads, (run / "samples.jsonl").read_text().splitlines()))
    assert len(samples) == count
    assert asked or logged(run)[0]["reward"] == pytest.approx(fmean(s["reward"] for s in samples))


def test_the_ratio_is_near_one_before_any_update_in_bf16(make_learner, ditherer):
    learner = make_learner(f"model={ditherer}", "precision=bf16")
    episodes = roll_out(learner, [SHORTENED], 12)
    log_probs, _, mask = learner.actor.evaluate(episodes)
    assert (log_probs - pad([e.log_probs for e in episodes]))[mask].abs().max() < 0.1


@pytest.mark.parametrize("recipe", ["ppo", "grs-ppo", "policy", "plain", "ppo-one-gpu"])
def test_a_policy_is_trained_on_the_lengths_that_it_serves(recipe):
    assert recipe_config(recipe, (), None).max_tokens == system_config("policy").max_tokens


def test_a_step_logs_its_health_and_samples(ppo_config):
    run = grs_rl.train(ppo_config, "run", overrides={"steps": 2, "ppo.minibatches": 1})
    first, second = logged(run)
    assert first.keys() >= {"reward", "entropy", "copy_rate", "length", "diversity", "seconds"}
    assert (first["episodes"], first["clip_fraction"]) == (12, 0)
    assert first["ratio_max"] == pytest.approx(1, abs=1e-4)
    assert first["kl"] == pytest.approx(0, abs=1e-3)
    # KL is under its target, so the coefficient falls by 0.2 x 12 episodes / 50.
    assert second["kl_coefficient"] == pytest.approx(0.01 * 0.952)
    assert json.loads((run / "samples.jsonl").read_text().splitlines()[0])["source"] in SENTENCES


def test_each_expert_logs_its_factor_its_vetoes_and_how_many_it_scored(caplog):
    shapes = {"guard": Shape(), "ease": Shape(ramp=(0, 0.5))}
    parts = [{"guard": 0}, {"guard": 1, "ease": 0.1}, {"guard": 1, "ease": 0.3}, {}]
    scores = map(Score, (0, 0.2, 0.6, -0.5), parts)
    outcomes = [Outcome("We reside here.", "We live here.", s, True, 4, 0, 0) for s in scores]
    metrics = summarise(outcomes, shapes)
    names = (
        "zero_rate",
        "vetoed/guard",
        "scored/guard",
        "scored/ease",
        "reward/ease",
        "factor/ease",
    )
    assert [metrics[name] for name in names] == pytest.approx([0.25, 0.25, 3, 2, 0.2, 0.4])
    sample = outcomes[1].as_sample()
    assert (sample["parts"], sample["edits"]) == (parts[1], [["reside", "live"]])

    with caplog.at_level(logging.INFO, "grs_rl"):
        review([metrics, metrics])
        Warnings().check(1, HEALTHY | {"zero_rate": 0.9})
    limits, warning = caplog.messages
    assert limits.endswith("by ease (factor 0.40, vetoes 0%) and guard (factor 0.67, vetoes 25%)")
    assert "nearly every sample scores nothing" in warning


def test_copying_is_blamed_on_the_start_first(caplog):
    Warnings().check(1, HEALTHY | {"copy_rate": 1})
    assert "copies its source: start from a model that paraphrases" in caplog.text


def test_a_ratio_spike_says_what_to_change(ppo_config, caplog):
    overrides = {"steps": 1, "optimizer.learning_rate": 0.5, "ppo.epochs": 3}
    [line] = logged(grs_rl.train(ppo_config, "run", overrides=overrides))
    assert line["clip_fraction"] > 0.3
    assert "lower optimizer.learning_rate" in caplog.text


def test_collapse_is_measured_and_warned_of_once(caplog):
    outcomes = [Outcome(s, "It is good.", Score(1), True, 4, 0, 0) for s in SENTENCES[:4]]
    metrics, warnings = HEALTHY | summarise(outcomes), Warnings()
    assert metrics["diversity"] == metrics["diversity_across_sources"] == 0.25
    with caplog.at_level(logging.WARNING):
        warnings.check(1, HEALTHY)
        warnings.check(2, metrics)
        warnings.check(3, metrics)
    assert [record.message[:30] for record in caplog.records] == ["step 2: outputs have collapsed"]


def test_validation_holds_out_sources_when_there_are_no_references(make_learner):
    learner = make_learner("validation.every=2")
    assert len(learner.examples) == len(SENTENCES) - len(SENTENCES) // 4
    assert next(iter(learner.validate())) == "reward"


def test_tensorboard_gets_the_metrics(ppo_config):
    from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

    run = grs_rl.train(ppo_config, "run", overrides={"steps": 2, "trackers": ["tensorboard"]})
    events = EventAccumulator(str(run / "trackers" / "grs-rl")).Reload().Scalars("reward")
    assert [e.value for e in events] == pytest.approx([line["reward"] for line in logged(run)])


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
@pytest.mark.parametrize("precision", ["fp32", "bf16", "fp16"])
def test_reward_rises_on_a_gpu(ppo_config, precision):
    import subprocess
    import sys

    settings = ["device=cuda", f"precision={precision}", "batch_size=4", "ppo.kl_target=null"]
    command = [sys.executable, "-m", "grs_rl", "train", ppo_config, "--out", "run", "--steps", "30"]
    subprocess.run([*command, *(f"--set={setting}" for setting in settings)], check=True)
    rewards = [line["reward"] for line in logged("run")]
    assert fmean(rewards[-5:]) > 1.5 * rewards[0]
