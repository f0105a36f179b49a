import json
from dataclasses import replace

import pytest

import grs_rl
from grs_rl import Edit
from grs_rl.systems.assembly import system_config, system_signature
from grs_rl.systems.safety import SafetyNet, net_guards
from tests.tiny import SENTENCES, SHORTENED

SOURCE = "The physician examined the infant, and then he departed."


def judge_of(risk):
    """`risk` takes an edit's new words and the whole rewrite."""

    def judge(revisions):
        judge.read += [revision.text for revision in revisions]
        return [r.keeping(replace(e, risk=risk(e.new, r.text)) for e in r.edits) for r in revisions]

    judge.read = []
    return judge


def test_a_risky_edit_is_taken_back_and_the_rest_is_judged_again():
    judge = judge_of(lambda new, _: 0.9 if new == "dog" else 0.1)
    [verdict] = SafetyNet(judge=judge, max_risk=0.5)(
        [SOURCE], ["The doctor examined the dog, and then he departed."]
    )
    assert verdict.kept.edits == (Edit(4, 13, "doctor", risk=0.1),)
    assert verdict.taken_back == (Edit(27, 33, "dog", risk=0.9),)
    assert verdict.reasons == ("risky_edit",)
    assert judge.read[1:] == ["The doctor examined the infant, and then he departed."]


def test_an_edit_that_is_only_right_beside_a_wrong_one_goes_too():
    judge = judge_of(lambda new, text: float(new == "dog" or "dog" not in text))
    [verdict] = SafetyNet(judge=judge, max_risk=0.5)(
        [SOURCE], ["The vet examined the dog, and then he departed."]
    )
    assert verdict.kept.text == SOURCE
    assert [edit.new for edit in verdict.taken_back] == ["vet", "dog"]


def test_no_text_goes_out_that_the_judge_has_not_passed():
    source, text = "aa in on bb in on cc in on dd", "ee in on ff in on gg in on hh"

    def judge(revisions):
        return [r.keeping([replace(r.edits[0], risk=1.0), *r.edits[1:]]) for r in revisions]

    [verdict] = SafetyNet(judge=judge, max_risk=0.5)([source], [text])
    assert (verdict.kept.text, len(verdict.taken_back)) == (source, 4)


def test_a_safe_rewrite_is_read_once_and_a_copy_never():
    judge, rewrite = judge_of(lambda *_: 0.5), SOURCE.replace("departed", "left")
    verdicts = SafetyNet(judge=judge, max_risk=0.5)([SOURCE] * 2, [SOURCE, rewrite])
    assert [verdict.kept.text for verdict in verdicts] == [SOURCE, rewrite]
    assert judge.read == [rewrite]


def test_what_the_judge_leaves_must_pass_the_guards_again():
    source, text = "The lease began and the tenant paid.", "The deal began and the owner paid."
    judge = judge_of(lambda new, _: float(new == "owner"))
    both = {"both": lambda _, text: ("deal" in text) == ("owner" in text)}
    net = SafetyNet(both, (), judge, 0.5)
    assert net([source], [text])[0].kept.text == source


def test_the_net_mends_an_article():
    [verdict] = SafetyNet(net_guards())(["It is a venerable oak."], ["It is a old oak."])
    assert (verdict.kept.text, verdict.reasons) == ("It is an old oak.", ())


@pytest.mark.parametrize("may_lose", [False, True])
@pytest.mark.parametrize(
    ("source", "rewrite", "kept"),
    [
        (
            "If it burns, vacate the residence and inform us.",
            "If it burns, vacate the home. Tell us.",
            "If it burns, vacate the home and tell us.",
        ),
        (
            "Should it burn, vacate it, proceed outside, and wait.",
            "If it burns, leave it. Go outside, and wait.",
            "If it burns, leave it, go outside, and wait.",
        ),
        (
            "On arrival, you must register and must notify us.",
            "On arrival, you must register. You must tell us.",
            "On arrival, you must register and must tell us.",
        ),
        (
            "If asked, sign the document, which we retain.",
            "If asked, sign the form. This we keep.",
            "If asked, sign the form, which we keep.",
        ),
        (
            "If it burns, we depart, but Osei remains.",
            "If it burns, we leave. However, Osei stays.",
            "If it burns, we leave, but Osei stays.",
        ),
        (
            "If asked, arrive at 9 a.m., and inform us.",
            "If asked, come at 9 a.m. Tell us.",
            "If asked, come at 9 a.m., and tell us.",
        ),
        (
            'If asked, say "yes," and inform the physician.',
            'If asked, say "yes." Tell the doctor.',
            'If asked, say "yes," and inform the doctor.',
        ),
        (
            "When it rings, vacate the residence.",
            "It rings. Vacate the home.",
            "When it rings, vacate the home.",
        ),
    ],
)
def test_a_split_under_a_condition_goes_and_the_swaps_stay(source, rewrite, kept, may_lose):
    [verdict] = SafetyNet(net_guards(may_lose))([source], [rewrite])
    assert (verdict.kept.text, verdict.reasons) == (kept, ("same_scope",))
    assert [edit.kind for edit in verdict.taken_back] == ["split"]


@pytest.mark.parametrize("may_lose", [False, True])
def test_a_quotation_with_many_edits_costs_none_outside_it(may_lose):
    source = f"The physician said, “{'We commence at the mill. ' * 12}Go.” Then he departed."
    outside = source.replace("physician", "doctor").replace("departed", "left")
    [verdict] = SafetyNet(net_guards(may_lose))([source], [outside.replace("commence", "start")])
    assert (verdict.kept.text, verdict.reasons) == (outside, ("same_quotations",))


def test_a_strong_rewrite_may_lose_a_name_but_not_invent_one():
    net, source = SafetyNet(net_guards(may_lose=True)), "She sold the farm to Acme."
    assert net.broken(source, "She sold the farm.") == ()
    assert net.broken(source, "She sold the farm to Shell.") == ("true_names",)
    assert SafetyNet(net_guards()).broken(source, "She sold the farm.") == ("all_names",)


@pytest.mark.parametrize(
    ("keep", "source", "rewrite"),
    [
        ("commenced", "It commenced, and then we commenced.", "It commenced, and then we began."),
        ("procedure", "The procedures were slow.", "The steps were slow."),
    ],
)
def test_every_use_and_form_of_a_kept_word_stays(keep, source, rewrite):
    [verdict] = SafetyNet(keep=[keep])([source], [rewrite])
    assert (verdict.kept.text, verdict.reasons) == (source, ("keep_words",))


def test_the_config_reaches_a_real_judge(cli, tiny, parrot):
    def simplified(max_risk):
        settings = (f"--set=judge.model={tiny.judge}", f"--set=judge.max_risk={max_risk}")
        command = ("simplify", SENTENCES[1], "--system", parrot, "--level", "strong", *settings)
        return json.loads(cli(*command, "--format", "jsonl").out)

    trusting, strict, unjudged = map(simplified, (0.999, 0, 1))
    assert trusting["text"] == unjudged["text"] == SHORTENED
    assert all(0 < edit["risk"] < 1 for edit in trusting["edits"])
    assert {edit["risk"] for edit in unjudged["edits"]} == {None}
    assert (strict["text"], strict["edits"]) == (SENTENCES[1], [])
    assert (strict["rejected"], strict["taken_back"]) == (["risky_edit"], trusting["edits"])


def test_the_signature_covers_the_judge_only_where_it_is_used(tiny, parrot):
    def signature(judge, *settings):
        return system_signature(system_config(parrot, [f"judge.model={judge}", *settings]))

    assert signature(tiny.judge) != signature(tiny.bert)
    assert signature(tiny.judge, "safety_net=false") == signature("./none", "safety_net=false")


def test_a_model_that_is_no_judge_is_refused(tiny, parrot):
    with pytest.raises(grs_rl.UsageError, match="is not a judge of edits"):
        grs_rl.load(parrot, overrides={"judge.model": tiny.roberta})
