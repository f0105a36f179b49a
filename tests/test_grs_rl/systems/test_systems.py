import json
import sys
from pathlib import Path

import pytest
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

import grs_rl
from tests.tiny import SENTENCES, SHORTENED


def test_an_overlong_line_passes_through_with_one_warning(cli, parrot):
    long = "It is " + "very " * 200 + "long."
    result = cli("simplify", long, SENTENCES[1], long, "--system", parrot, "--set", "safety_net=0")
    assert result.out.splitlines() == [long, SHORTENED, long]
    assert result.err == "warning: 2 line(s) had a sentence left unchanged: over 128 tokens (2)\n"


def test_the_grs_reward_is_equation_4_3(tiny_experts):
    pairs = (SENTENCES[:1] * 12, SENTENCES[:12])
    parts = [score.parts for score in grs_rl.load_reward("grs", overrides=tiny_experts())(*pairs)]
    gates = {key: sorted(p[key] for p in parts)[4] for key in ("meaning", "acceptability")}
    overrides = tiny_experts() + [f"experts.{key}.at_least={gate}" for key, gate in gates.items()]
    totals = [score.total for score in grs_rl.load_reward("grs", overrides=overrides)(*pairs)]
    assert totals == [p["simplicity"] * all(p[key] >= gates[key] for key in gates) for p in parts]
    assert 4 <= totals.count(0) <= 8


def test_the_signature_follows_the_weights(tiny, tiny_experts):
    def signature(*extra):
        return grs_rl.load_reward("grs", overrides=[*tiny_experts(), *extra])(["a"], ["b"])[
            0
        ].signature

    assert signature() == signature() != signature(f"experts.simplicity.model={tiny.deberta}")


def test_a_users_expert_joins_a_preset(cli, write, tiny_experts):
    write("mine.py", "def half(sources, texts):\n    return [0.5] * len(texts)\n")
    config = write(
        "r.yaml", "extends: grs\nexperts: {mine: {kind: function, function: mine.py:half}}"
    )
    text = write("text.txt", SENTENCES[0])
    settings = [f"--set={s}" for s in (*tiny_experts(), "experts.acceptability=null")]
    command = (
        "score",
        "--sources",
        text,
        "--outputs",
        text,
        "--reward",
        config,
        "--format",
        "jsonl",
    )
    line = json.loads(cli(*command, *settings).out)
    assert list(line) == ["reward", "meaning", "simplicity", "mine", "signature", "edits"]
    assert line["reward"] == 0.5 * line["simplicity"] > 0


@pytest.mark.parametrize("returned", ["[1.0]", "None", "['a', 'b']", "[float('nan')] * 2"])
def test_a_faulty_reward_function_is_named(write, returned):
    write("mine.py", f"def bad(sources, texts):\n    return {returned}\n")
    reward = grs_rl.load_reward(write("r.yaml", "function: mine:bad"))
    with pytest.raises(grs_rl.UsageError, match="mine:bad must return one finite number"):
        reward(["a", "b"], ["c", "d"])


def test_the_thesis_preset_runs_on_its_architectures(tiny, parrot):
    overrides = {
        "precision": "fp32",
        "max_steps": 2,
        "reward.experts": {
            "meaning": {"model": tiny.bert, "at_least": -1},
            "acceptability": {"model": tiny.deberta, "at_least": 0},
            "simplicity": {"model": tiny.deberta},
        },
        "operations.paraphrase": {"model": parrot, "detector": {"model": tiny.deberta}},
        "operations.remove.threshold": 0,
    }
    [result] = grs_rl.load("grs-thesis", overrides=overrides)(SENTENCES[1:2])
    assert len(result.path) == 2
    judge = grs_rl.load_reward(
        "grs",
        overrides=[
            "experts={meaning: null, acceptability: null}",
            f"experts.simplicity.model={tiny.deberta}",
        ],
    )
    [label_1] = judge([result.source], [result.text])
    assert result.path[-1].after.total == pytest.approx(1 - label_1.total, abs=1e-5)


@pytest.mark.parametrize("system", ["edit", "edit-bert"])
def test_edit_systems_run_with_their_whole_reward(tiny, system):
    overrides = [f"reward.experts.fluency.model={tiny.gpt2}", "reward.experts.meaning.at_least=-1"]
    overrides += ["operations.remove.threshold=0", "max_steps=1"]
    if system == "edit-bert":
        overrides += [
            f"{key}.model={tiny.bert}"
            for key in ("reward.experts.meaning", "operations.substitute")
        ]
    [step] = grs_rl.load(system, overrides=overrides)(SENTENCES[1:2])[0].path
    part = step.after.parts
    expected = (
        part["fluency"] ** 0.5 * part["entities"] * part["reading_ease"] * part["length"] ** -0.25
    )
    assert step.after.total == pytest.approx(expected)


def test_operations_mix_and_the_trace_shows_each_step(cli, write):
    write("short.py", "def short(sources, texts):\n    return [1 / len(t) for t in texts]\n")
    config = """
extends: grs-dl
reward: {experts: null, function: 'short.py:short'}
operations:
  extract: null
  remove: {min_words: 7, threshold: 1.1}
  substitute:
    {kind: substitute, threshold: 1, min_similarity: 0, same_tags: true, vectors: en_core_web_md}
"""
    result = cli(
        "simplify",
        "They purchased the house in May for their son.",
        "--trace",
        "--system",
        write("mix.yaml", config),
    )
    assert result.out == "They bought in May for their son.\n"
    assert result.err.splitlines()[1:5] == [
        "  remove [the house] 0.022 -> 0.028",
        "    They purchased in May for their son.",
        "  substitute [purchased, bought] 0.028 -> 0.030",
        "    They bought in May for their son.",
    ]


def test_missing_resources_name_their_command(refused, monkeypatch):
    assert "python -m spacy download nope" in refused(
        "simplify", "a b", "--system", "grs-dl", "--set", "parser.spacy=nope"
    )
    monkeypatch.setitem(sys.modules, "benepar", None)
    assert "pip install benepar" in refused(
        "simplify", "a b", "--system", "grs-dl", "--set", "parser.benepar=x"
    )
    monkeypatch.setattr("grs_rl.data.wordnet.find_wordnet", lambda: None)
    assert "grs-rl fetch wordnet" in refused("simplify", "a b", "--system", "edit")


def test_an_export_gives_the_same_outputs_in_stock_transformers(cli, refused, ppo_config, parrot):
    overrides = {"model": parrot, "steps": 1, "optimizer.learning_rate": 1e-3}
    run = grs_rl.train(ppo_config, "run", overrides=overrides)
    assert cli("export", run, "--out", "my model").status == 0
    ours = grs_rl.load(run, overrides={"safety_net": False, "precision": "fp32"})(SENTENCES[:2])
    tokenizer = AutoTokenizer.from_pretrained("my model")
    batch = tokenizer(SENTENCES[:2], padding=True, return_tensors="pt")
    ids = AutoModelForSeq2SeqLM.from_pretrained("my model").generate(**batch)
    assert tokenizer.batch_decode(ids, skip_special_tokens=True) == [result.text for result in ours]
    assert "kind: ppo" in Path("my model/README.md").read_text()
    assert "not empty" in refused("export", run, "--out", "my model")


def test_the_trace_names_the_gate_that_a_candidate_failed(cli, write):
    write("cut.py", "def cut(texts):\n    return [['Go.'] for _ in texts]\n")
    config = """
kind: search
reward: {experts: {enough_words: {kind: length, at_least: 4}}}
operations: {cut: {kind: function, function: 'cut.py:cut', threshold: 1}}
"""
    result = cli("simplify", "We must go now.", "--trace", "--system", write("s.yaml", config))
    assert "lost in round 1: cut 0.000 (fails enough_words), threshold 1.000" in result.err
