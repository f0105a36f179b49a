import json
from dataclasses import replace

import pytest

import grs_rl
from grs_rl import Edit
from grs_rl.documents.plain_text import Prose
from grs_rl.systems.policy import Policy
from grs_rl.systems.safety import SafetyNet, net_guards
from rewards import Score
from tests.tiny import SENTENCES, SHORTENED

SOURCE = "Ann did not buy 3 hats."
NO_NET, GUARDED = SafetyNet(), SafetyNet(net_guards())


class Scripted:
    max_tokens = 30

    def __init__(self, *texts):
        self.texts = list(texts)

    def fits(self, texts):
        return [len(text.split()) <= self.max_tokens for text in texts]

    def best(self, texts, beams):
        return [self.texts[:beams] for _ in texts]

    def samples(self, texts, count):
        return [self.texts[1 : 1 + count] for _ in texts]


def length(sources, texts):
    return [Score(len(text)) for text in texts]


@pytest.mark.parametrize(
    ("beams", "text"), [(["Ann did not get 3 hats."], "Ann did not get 3 hats."), ([], SOURCE)]
)
def test_the_net_takes_the_next_safe_candidate_or_the_source(beams, text):
    writer = Scripted("Ann got 3 hats.", "Ann did not get 4 hats.", *beams)
    [result] = Policy(writer, GUARDED, beams=3)([SOURCE])
    assert (result.text, result.rejected) == (text, ("same_negation",))
    assert Policy(writer, NO_NET)([SOURCE])[0].text == "Ann got 3 hats."


def test_the_net_takes_back_only_the_edit_that_broke_a_rule():
    source = "The physician gave the boy 5 mg of it and departed."
    writer = Scripted("The doctor gave the boy 50 mg of it and left.")
    [result] = Policy(writer, GUARDED)([source])
    assert result.text == "The doctor gave the boy 5 mg of it and left."
    assert result.rejected == ("true_numbers", "all_numbers")
    assert result.edits == (Edit(4, 13, "doctor"), Edit(42, 50, "left"))
    assert result.taken_back == (Edit(27, 28, "50"),)


def doubting(revisions):
    risks = {"ended": 0.9, "started": 0.3}
    return [r.keeping(replace(e, risk=risks.get(e.new, 0.01)) for e in r.edits) for r in revisions]


@pytest.mark.parametrize(
    ("first", "retries", "words"),
    [
        ("physician ended", 0, "physician commenced"),
        ("physician ended", 2, "physician began"),
        ("physician ended", 3, "physician began"),
        ("physician ended", 4, "doctor began"),
        ("doctor ended", 4, "doctor commenced"),
    ],
)
def test_where_little_is_left_the_net_keeps_the_most_useful_safe_retry(first, retries, words):
    ends = (first, "physician began", "doctor started", "doctor began")
    writer = Scripted(*(f"The {each} it." for each in ends))
    policy = Policy(writer, SafetyNet(judge=doubting, max_risk=0.5), retries=retries)
    [result] = policy(["The physician commenced it."])
    assert (result.text, result.rejected) == (f"The {words} it.", ("risky_edit",))


@pytest.mark.parametrize(("max_risk", "verb"), [(0.3, "started"), (0.29, "commenced")])
def test_a_retry_faces_the_levels_own_threshold(max_risk, verb):
    writer = Scripted("The physician ended it.", "The physician started it.")
    policy = Policy(writer, SafetyNet(judge=doubting, max_risk=max_risk), retries=2)
    assert policy(["The physician commenced it."])[0].text == f"The physician {verb} it."


def test_a_retry_that_saves_nothing_is_not_taken():
    writer = Scripted("The surgeon ended it.", "The doctor opened it.")
    policy = Policy(writer, SafetyNet(judge=doubting, max_risk=0.5), retries=2)
    assert policy(["The doctor began it."])[0].text == "The surgeon began it."


def test_a_pair_too_long_for_the_judge_passes_through():
    net = SafetyNet(judge=lambda revisions: [None] * len(revisions))
    assert Policy(Scripted("Ann did not get 3 hats."), net)([SOURCE]) == [
        grs_rl.Result(SOURCE, SOURCE, skipped="too long for the judge")
    ]


def test_a_kept_term_survives_even_without_the_net():
    source = "The Physician gave the boy a pill and departed."
    writer = Scripted("The doctor gave the boy a pill and left.")
    [result] = Policy(writer, SafetyNet(keep=["physician", "absent"]))([source])
    assert result.text == "The Physician gave the boy a pill and left."
    assert result.rejected == ("keep_words",)


def test_best_of_reranks_by_the_reward():
    policy = Policy(Scripted("a", "ccc", "bb", "dddd"), NO_NET, reward=length, best_of=3)
    assert [(result.text, result.reward_calls) for result in policy([SOURCE])] == [("ccc", 3)]


def test_alternatives_are_safe_distinct_and_best_first():
    texts = (
        "Ann did not get 3 hats.",
        "Ann did purchase 4 hats.",
        "Ann did not order 3 hats.",
    )
    policy = Policy(Scripted(*texts, texts[0]), GUARDED, reward=length, alternatives=3)
    [result] = Prose(policy)([f"- {SOURCE} {SOURCE}"])
    assert result.text == f"- {texts[0]} {texts[0]}"
    assert result.alternatives == (
        grs_rl.Alternative(f"- {texts[2]} {texts[2]}", 25),
        grs_rl.Alternative(f"- {texts[0]} {texts[0]}", 23),
    )


def test_best_of_ranks_what_the_net_leaves():
    writer = Scripted(
        "Ann did not get 3 hats.", "Ann did not order 3 hats.", "Ann did not buy 3,000,000 hats."
    )
    [result] = Policy(writer, GUARDED, reward=length, best_of=3)([SOURCE])
    assert (result.text, result.rejected) == ("Ann did not order 3 hats.", ())


@pytest.mark.parametrize(("other", "wins"), [("order", True), ("get", False)])
def test_a_copy_gives_way_only_to_an_alternative_that_scores_higher(other, wins):
    rewrite = SOURCE.replace("buy", other)
    [result] = Policy(Scripted(SOURCE, rewrite), GUARDED, reward=length, alternatives=3)([SOURCE])
    assert result.text == result.alternatives[0].text == (rewrite if wins else SOURCE)


def test_the_flags_reach_a_real_model(cli, parrot, write):
    write("mine.py", "def length(sources, texts):\n    return list(map(len, texts))\n")
    reward = write("r.yaml", "function: mine.py:length")
    command = ("simplify", SENTENCES[1], "--system", parrot, "--set", "safety_net=false")
    assert cli(*command).out == SHORTENED + "\n"
    assert "constructed" in cli(*command, "--keep", "Constructed").out
    assert "a level is a threshold of the safety net" in cli(*command, "--level", "Light").err
    line = json.loads(cli(*command, "--alternatives", 2, "--set", f"reward={reward}").out)
    assert [each["reward"] for each in line["alternatives"]] == sorted(
        (len(each["text"]) for each in line["alternatives"]), reverse=True
    )
    assert len(line["alternatives"]) == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("--system", "grs", "--level", "light"), "--level is for a policy or a paraphraser"),
        (("--alternatives", 2, "--format", "text"), "alternatives need --format jsonl"),
        (("--best-of", 1000), "best_of: Input should be less than or equal to 64"),
        (("--keep", " "), "keep_words"),
    ],
)
def test_flags_that_cannot_work_are_refused(refused, arguments, message):
    assert message in refused("simplify", "Hello there.", *arguments)
