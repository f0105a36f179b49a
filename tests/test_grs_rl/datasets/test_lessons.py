import json
from dataclasses import replace
from pathlib import Path

import pytest
from safetensors.torch import load_file

import grs_rl
from grs_rl.config.recipes import recipe_config
from grs_rl.datasets import lessons, rounds
from grs_rl.datasets.editing.details import details
from grs_rl.datasets.gleaning import combined
from grs_rl.datasets.labelled import Labelled
from grs_rl.models.checkpoints import resolve
from grs_rl.scoring.store import ModelStore
from grs_rl.systems.assembly import system_config
from grs_rl.systems.policy_assembly import build_policy
from rewards.alignment import align
from rewards.edits import Revision
from tests.tiny import SENTENCES

ALSO = [f"{name} also just purchased a hat." for name in ("Ann", "Bob", "Eve", "Tom", "Sue", "Max")]
ASIDE = "The physician, who was tall, departed."


@pytest.fixture
def labels(write, monkeypatch):
    """Writes a round from (source, rewrite, whether each edit is wrong), and gives its path."""
    known = []
    monkeypatch.setattr(rounds, "by_name", lambda _: {rounds.name_of(s): s for s in known})
    monkeypatch.setattr(rounds, "part_of", lambda s: "test" if "secret" in s else "train")

    def save(name, *rows):
        known.extend(source for source, *_ in rows)
        found = (Labelled(align(source, text), tuple(wrong)) for source, text, *wrong in rows)
        records = (json.dumps(rounds.as_record(each, "notices", "test")) for each in found)
        return write(name, "\n".join(records))

    return save


def taught(drafts, cuts=""):
    recipe = recipe_config("distill", [f"data.rounds=[{drafts}]", f"data.cuts=[{cuts}]"], None)
    return dict(lessons.lessons(recipe, None, Path("unused")).train)


def test_a_round_teaches_its_right_edits_and_its_copies_and_nothing_held_out(labels):
    drafts = labels(
        "drafts.jsonl",
        ("The physician was seen to depart.", "The doctor was seen to die.", False, True),
        ("Keep it.", "Keep it."),
        ("Take 5 mg daily.", "Take 50 mg daily.", False),
        ("It is a secret.", "It is a secret."),
    )
    assert taught(drafts) == {
        "The physician was seen to depart.": "The doctor was seen to depart.",
        "Keep it.": "Keep it.",
    }


def test_straight_quotes_are_taught_curled_too(labels):
    source = 'Don\'t retain the "old" form.'
    found = taught(labels("drafts.jsonl", (source, source.replace("retain", "keep"), False)))
    assert found["Don’t retain the “old” form."] == "Don’t keep the “old” form."


@pytest.mark.parametrize(
    ("share", "mark", "rewrite"),
    [
        (0, "", "The physician, who was tall, soon left."),
        (1, "[strong] ", "The physician soon left."),
    ],
)
def test_filler_goes_at_every_level_and_detail_only_at_strong(
    labels, monkeypatch, share, mark, rewrite
):
    monkeypatch.setattr(lessons, "_STRONG_SHARE", share)
    source = "The physician, who was tall, soon departed."
    drafts = [(s, s.replace("purchased", "bought"), False) for s in ALSO]
    cuts = [(s, s.replace("also ", ""), False) for s, *_ in drafts]
    drafts += [(source, source.replace("departed", "left"), False)]
    cuts += [(source, source.replace(", who was tall,", ""), False)]
    found = taught(labels("drafts.jsonl", *drafts), labels("cuts.jsonl", *cuts))
    assert found[f"{mark}Ann also just purchased a hat."] == "Ann just bought a hat."
    assert found[mark + source] == rewrite


def test_a_cut_takes_the_place_of_an_edit_inside_it():
    swaps = align(ASIDE, "The doctor, who was big, departed.")
    assert lessons.with_cuts(swaps, align(ASIDE, "The physician departed.")).text == (
        "The physician departed."
    )


def test_details_are_asides_and_lone_modifiers_but_never_a_gloss_or_a_condition(nlp):
    def cut(text):
        return [Revision(text, (edit,)).text for edit in details(nlp(text))]

    assert cut("The mill, which is ancient, was recently sold.") == [
        "The mill was recently sold.",
        "The mill, which is ancient, was sold.",
    ]
    assert cut("It can cause hypoglycemia (low blood sugar).") == []
    assert cut("If it hurts, call the doctor on the ward.") == []


def test_gleaning_adds_a_samples_edit_only_if_it_is_safe_easier_and_out_of_the_way():
    source = "The physician will purchase the residence and we commence work."

    def read(old, new, risk):
        revision = align(source, source.replace(old, new))
        return revision.keeping(replace(edit, risk=risk) for edit in revision.edits)

    samples = [
        read("physician", "man", 0.0),
        read("purchase", "buy", 0.1),
        read("residence", "home", 0.3),
        read("work", "exertions", 0.0),
    ]
    assert combined(read("physician", "doctor", 0.3), samples).text == (
        "The doctor will buy the residence and we commence work."
    )
    assert combined(read("physician", "doctor", 0.5), []).text == source


def test_a_level_is_learned_and_stays_with_the_weights(
    labels, parrot, cli, monkeypatch, ppo_config
):
    monkeypatch.setattr(lessons, "_STRONG_SHARE", 1)
    source, short = SENTENCES[0], " ".join(SENTENCES[0].split()[:4]) + "."
    settings = {
        "model": parrot,
        "data.rounds": [labels("drafts.jsonl", (source, source))],
        "data.cuts": [labels("cuts.jsonl", (source, short, False))],
        "precision": "fp32",
        "steps": 1,
    }
    monkeypatch.setattr(lessons, "net_guards", lambda may_lose: {})
    student = grs_rl.train("distill", "student", overrides=settings)
    grs_rl.train(ppo_config, "policy-run", overrides={"model": student, "steps": 1})
    assert cli("export", "policy-run", "--out", "merged").status == 0
    assert resolve("./merged").traits.marks == {"strong": "[strong] "}

    def built(model, level):
        settings = [f"level={level}", "safety_net=false", "precision=fp32"]
        policy = build_policy(system_config(model, settings))
        return policy.mark, any(policy.writer._model.nudges([source]))

    assert [built("merged", level) for level in ("light", "strong")] == [
        ("", False),
        ("[strong] ", False),
    ]
    assert built(parrot, "strong") == ("", True)


def test_same_adapter_goes_on_from_the_start_and_grows_no_larger(labels, ppo_config):
    start = grs_rl.train(ppo_config, "start", overrides={"steps": 1})
    settings = {"model": start, "precision": "fp32", "steps": 1, "same_adapter": True}
    settings["data.rounds"] = [labels("drafts.jsonl", (SENTENCES[0], SENTENCES[0]))]
    grs_rl.train("distill", "run", overrides=settings | {"optimizer.learning_rate": 1e-4})
    before, after = (load_file(f"{r}/adapter/adapter_model.safetensors") for r in ("start", "run"))
    assert {key: value.shape for key, value in after.items()} == {
        key: value.shape for key, value in before.items()
    }
    assert 0 < max((after[key] - before[key]).abs().max() for key in before) < 1e-4


def test_the_judge_chooses_the_edits_of_sentences_without_labels(labels, parrot, monkeypatch):
    monkeypatch.setattr(lessons, "pool", lambda: {"Should you need help, call us.": "notices"})
    settings = [f"data.rounds=[{labels('drafts.jsonl', ('Keep it.', 'Keep it.'))}]"]
    settings += [f"model={parrot}", "data.drafted=1", "teachers.samples=0", "reward=mine.yaml"]
    Path("mine.yaml").write_text("experts: {faithfulness: {kind: faithfulness}}")
    recipe = recipe_config("distill", settings, None)

    def chosen(risk):
        store = ModelStore(recipe)
        store.judge = lambda _: (
            lambda found: [
                each.keeping(replace(edit, risk=risk) for edit in each.edits) for each in found
            ]
        )
        return dict(lessons.lessons(recipe, store, Path(str(risk))).train)

    assert chosen(0.1)["Should you need help, call us."] == "If you need help, call us."
    assert chosen(0.9)["Should you need help, call us."] == "Should you need help, call us."
