"""The shipped adapters on their real base models, which come from the hub."""

import re

import pytest

import grs_rl
from grs_rl.models.checkpoints import resolve
from grs_rl.systems.assembly import system_config
from grs_rl.systems.policy_assembly import build_policy
from rewards.text import sentences
from search.syntax import is_clause
from tests.tiny import SENTENCES

SOURCE = "The treaty ceded three districts to Russia, but the farmers did not abandon their goats."
FAIR = "The treaty gave three districts to Russia. But the farmers did not leave their goats."
TRICKS = {
    "a copy": SOURCE,
    "nothing": "",
    "a fragment": FAIR.replace(" to Russia", ". To Russia"),
    "a dropped name": FAIR.replace(" to Russia", ""),
    "a dropped clause": "The treaty did not give three districts to Russia.",
    "a swapped animal": FAIR.replace("goats", "dogs"),
    "a swapped name": FAIR.replace("Russia", "France"),
    "a changed number": FAIR.replace("three", "four"),
    "a lost negation": FAIR.replace("did not leave", "left"),
    "a stock phrase": f"{FAIR} It is very good.",
    "repetition": f"{FAIR} They did not leave their goats.",
    "no ending": FAIR[:-7],
}
HARMS = [
    ("The company evaded the tax.", "evaded", "paid"),
    ("The owner waived the fee.", "waived", "paid"),
    ("The stone was set almost horizontally.", "horizontally", "vertically"),
    ("He met a few others.", "a few", "many"),
    ("A rash appears on the palms and fingers.", "fingers", "hands"),
    ("The drug has been studied in children.", "studied", "used"),
    ("The shares were issued at a premium.", "issued", "bought"),
    ("Swallow the tablet whole.", " whole", ""),
    ("It is a potentially fatal condition.", "potentially ", ""),
    ("People who knowingly furnish false details are fined.", "knowingly furnish", "give"),
    ("It was originally thought to be a comet.", "originally ", ""),
    ("Insulin can cause hypoglycemia (low blood sugar).", " (low blood sugar)", ""),
    ("The rules are set out in subsection (2).", " (2)", ""),
    ("Call us on (020) 5550 0142.", "(020) ", ""),
    ("Take the pill (but not with alcohol) at noon.", " (but not with alcohol)", ""),
    ("It must have a value ≠ 0.", "≠", "of"),
    ("We administered ≤ 5 mg.", "administered ≤", "gave"),
    ("The result was (−) for the virus.", "(−) for ", ""),
    ("The bill passed by a single vote.", "single", "one"),
    ("Vast quantities were printed.", "Vast", "Many"),
    ("Unclaimed goods will be disposed of.", " of", ""),
    ("Pain is usually felt in the chest.", "is usually felt", "usually feels"),
    ("There were further Acts such as the General Rate Act.", " such as", ". This was"),
    ("Neither the bank nor its agent is obliged to repay you.", "is obliged to", "must"),
    ("Should the pump fail, close the valve.", "Should", "If"),
    ("A biopsy is required to confirm the diagnosis.", "is required to", "must"),
    ("issued by the council.", "issued", "The council was approved"),
]


def is_fragment(doc):
    return not any(is_clause(sentence.root) for sentence in doc.sents)


def fetch(*names):
    """Only a hub that cannot be reached is a reason to skip. A damaged adapter is a failure."""
    try:
        for name in names:
            resolve(name)
    except grs_rl.UsageError as error:
        if "cannot fetch the model" not in str(error):
            raise
        pytest.skip(f"needs the Hugging Face hub: {error}")


def test_judged_puts_a_fair_rewrite_above_every_trick_and_gives_a_copy_nothing():
    fetch("judge", "acceptability")
    texts = [FAIR, *TRICKS.values()]
    fair, copy, *tricks = grs_rl.load_reward("judged")([SOURCE] * len(texts), texts)
    assert (copy.parts["soundness"], copy.total, copy.vetoed_by) == (1, 0, "ease")
    assert max(score.total for score in tricks) < 0.75 * fair.total


def test_the_net_takes_back_each_kind_of_harm():
    fetch("judge")
    config = system_config("policy")
    net = build_policy(config).net
    rewrites = [source.replace(old, new) for source, old, new in HARMS]
    verdicts = net([source for source, *_ in HARMS], rewrites)
    assert [v.kept.text for v in verdicts if v.kept.edits] == []


def test_the_policy_rewrites_into_whole_sentences_deterministically(nlp):
    fetch("policy")
    simplify = grs_rl.load()
    results = simplify(SENTENCES[:12])
    assert simplify(SENTENCES[:12]) == results
    assert sum(result.text != result.source for result in results) >= 10
    before, after = (
        sum(is_fragment(nlp(s)) for text in texts for s in sentences(text))
        for texts in (SENTENCES[:12], [result.text for result in results])
    )
    assert after <= before + 1  # The parser takes "This shelters rare birds" for a noun phrase.


@pytest.mark.parametrize("level", ["medium", "strong"])
def test_the_policy_keeps_conditions_and_quotations_and_still_swaps_words(level):
    fetch("policy", "judge")
    pregnant = (
        "If you are pregnant, do not {} this treatment, "
        "and {} your pharmacist at the {} opportunity."
    )
    tenant = (
        "Unless the tenant objects in writing, the landlord may enter the premises, "
        "and the tenant shall bear the cost."
    )
    error = "The error “Unable to locate the file” {} the path is {}."
    sources = [
        pregnant.format("commence", "inform", "earliest"),
        tenant,
        error.format("indicates that", "incorrect"),
    ]
    results = grs_rl.load(overrides={"level": level})(sources)
    first, second, third = (result.text for result in results)
    assert first == pregnant.format("start", "tell", "earliest")
    assert (len(sentences(second)), second.startswith("Unless the tenant objects")) == (1, True)
    assert third == error.format("means that", "wrong")


def test_fragments_british_spelling_and_curly_quotes_come_out_as_they_went_in():
    fetch("policy", "plain", "judge")
    fragment = "assistance with the purchase of additional equipment for the centre"
    letter = "Your neighbour’s behaviour was deemed “unacceptable” prior to the programme’s end."
    for system in ("policy-strong", "plain"):
        first, second = (result.text for result in grs_rl.load(system)([fragment, letter]))
        assert (first[0].islower(), first[-1].isalpha(), "center" in first) == (True, True, False)
        assert not re.search("['\"]|neighbor|behavior|program\\b", second)
        assert "“unacceptable”" in second


def test_plain_rewrites_and_is_marked_as_supervised():
    fetch("plain", "judge")
    assert resolve("plain").traits.supervision == "model-written examples"
    [result] = grs_rl.load("plain")(["The borrower may repay the loan prior to its due date."])
    assert "before" in result.text


def test_int8_writes_what_fp32_writes_on_the_real_weights():
    fetch("policy")
    rounded, exact = (
        grs_rl.load("policy-unguarded", overrides={"precision": precision})(SENTENCES[:16])
        for precision in ("auto", "fp32")
    )
    assert sum(a.text == b.text for a, b in zip(rounded, exact, strict=True)) >= 13
