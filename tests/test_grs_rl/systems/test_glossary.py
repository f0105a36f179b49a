from dataclasses import replace

import pytest

import grs_rl
from grs_rl import Alternative, Edit, Result, UsageError
from grs_rl.data.glossary import Glossary, read_glossary
from grs_rl.systems import assembly
from grs_rl.systems.assembly import build_system, system_config, system_key, system_signature
from grs_rl.systems.glossary import HouseStyle
from grs_rl.systems.glossary_terms import Terms
from grs_rl.systems.result import identity

REPLACEMENTS = {
    "commence": "begin",
    "purchase": "order",
    "prior to": "before",
    "make a decision": "decide",
    "individual": "person",
    "place of employment": "workplace",
    "claimants": "customers",
    "analgesic": "painkiller",
    "Utilise": "Use",
    "comprise": "be made of",
    "big": "sizeable",
    "GP": "doctor",
    "IT": "computing",
    "scan": "MRI",
    "e-mail": "email",
    "benefit": "housing benefit",
    "rent": "payment",
    "rent arrears": "unpaid rent",
    "service user": "client",
    "correspondence": "letters",
}


@pytest.fixture(scope="module")
def terms():
    return Terms(REPLACEMENTS, keep=["purchase price"])


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("It commences, commenced and is commencing.", "It begins, began and is beginning."),
        ("It has not yet commenced.", "It has not yet begun."),
        ("Has the work commenced?", "Has the work begun?"),
        ("We made a decision prior  to May.", "We decided before May."),
        ("Prior to that, COMMENCE work.", "Before that, BEGIN work."),
        ("Ask the Service User.", "Ask the Client."),
        (
            "A purchase is an individual's, not a claimant's.",
            "An order is a person's, not a customer's.",
        ),
        ("MAKE A PURCHASE.", "MAKE AN ORDER."),
        ("Type A purchases need a scan.", "Type A orders need an MRI."),
        ("Individuals' places of employment vary.", "People's workplaces vary."),
        ("We utilised analgesics.", "We used painkillers."),
        (
            "They comprise two, and must comprise it.",
            "They are made of two, and must be made of it.",
        ),
        ("Ours is bigger.", "Ours is more sizeable."),
        ("GPs say it is IT, so ask a GP.", "Doctors say it is computing, so ask a doctor."),
        ("Send e-mails or correspondence.", "Send emails or letters."),
        ("Housing benefit is a benefit.", "Housing benefit is a housing benefit."),
        ("Rent arrears are rent.", "Unpaid rent are payment."),
        ("Purchase prices of a repurchase vary.", "Purchase prices of a repurchase vary."),
    ],
)
def test_a_replacement_fits_its_place(terms, source, text):
    assert terms(source).text == text


def writing(text, **fields):
    return lambda sentences: [Result(source, text, **fields) for source in sentences]


def test_the_systems_edits_join_the_replacements(terms):
    system = writing("Before May, we begin the big job.", taken_back=(Edit(7, 10, "June"),))
    source = "Prior to May, we commence the difficult job."
    [result] = HouseStyle(writing("Before May, we begin the hard job."), terms)([source])
    assert result.edits == (
        Edit(0, 8, "Before", risk=0.0),
        Edit(17, 25, "begin", risk=0.0),
        Edit(30, 39, "hard"),
    )
    [result] = HouseStyle(system, terms)([source])
    assert result.text == "Before May, we begin the difficult job."
    assert result.taken_back == (Edit(9, 12, "June"), Edit(30, 39, "big"))


def test_the_system_cannot_undo_a_replacement(terms):
    others = (
        Alternative("We start the hard job.", 2.0),
        Alternative("We begin the hard job.", 1.0),
    )
    system = writing("We start the hard job.", alternatives=others)
    [result] = HouseStyle(system, terms)(["We commence the difficult job."])
    assert (result.text, result.rejected) == ("We begin the hard job.", ("glossary",))
    assert result.taken_back == (Edit(3, 11, "start"),)
    assert result.alternatives == (Alternative("We begin the hard job.", 2.0),)


def judge(revisions):
    """Doubts "order", and cannot read a question."""
    return [
        None
        if "?" in each.source
        else each.keeping(replace(e, risk=0.9 if "order" in e.new else 0.1) for e in each.edits)
        for each in revisions
    ]


def test_a_proposal_needs_the_judge(terms):
    results = HouseStyle(identity, terms, judge, 0.3)(["We commence the purchase.", "Commence?"])
    assert [result.edits for result in results] == [(Edit(3, 11, "begin", risk=0.1),), ()]


def test_a_larger_edit_may_carry_a_proposal_along(terms):
    source, text = "It is late, and prior to May we go.", "It is late. Before May we go."
    [result] = HouseStyle(writing(text), terms, judge, 0.3)([source])
    assert result.edits == (Edit(10, 24, ". Before", "split"),)


def test_the_bundled_list_is_judged_and_spares_names_and_kept_words(monkeypatch):
    monkeypatch.setattr(assembly, "_bare_system", lambda config: identity)
    monkeypatch.setattr(assembly, "_loaded_judge", lambda config, system: judge)
    system = build_system(
        system_config("policy", ["glossary=plain", "keep_words=[dwelling]", "judge.max_risk=0.2"])
    )
    [result] = system(["You were required to notify the Assistance Fund about the dwellings."])
    assert result.text == "You had to tell the Assistance Fund about the dwellings."
    assert len(read_glossary("plain").replacements) == 430


def test_any_system_takes_a_glossary_and_keeps_its_terms(write, monkeypatch):
    write("house.csv", "term,replacement\ntenant,resident\nlease,\n")
    simplify = grs_rl.load("identity", overrides={"glossary": "house.csv"})
    assert simplify(["The tenants signed it."])[0].text == "The residents signed it."
    built = []
    monkeypatch.setattr(assembly, "_bare_system", built.append)
    for name in ("policy", "grs"):
        build_system(system_config(name, ["glossary=house.csv", "keep_words=[rent]"]))
    assert [config.keep_words for config in built] == [("rent", "lease")] * 2


@pytest.mark.parametrize("key", [system_key, system_signature])
def test_keys_follow_a_glossarys_contents(write, key):
    def of(name, rows):
        return key(
            system_config("identity", [f"glossary={write(name, f'term,replacement{rows}')}"])
        )

    first = of("a.csv", "\nx,y")
    assert first == of("b.csv", "\nx,y")
    assert len({first, of("a.csv", "\nx,z"), key(system_config("identity"))}) == 3


@pytest.mark.parametrize(
    "content",
    [
        "term,replacement\nprior to,before\nlease,\n",
        '\ufeffStyle\r\n\r\nNote;Replacement; TERM\r\n;before ;"prior  to"\r\n;;\r\nx;;lease\r\n',
        "Term\tReplacement\nprior to\tbefore\n\nlease\nPrior to\tBefore\n",
    ],
)
def test_a_file_is_read_as_people_save_it(write, content):
    expected = Glossary(("lease",), {"prior to": "before"})
    assert read_glossary(str(write("house.csv", content))) == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a,b\n", "expected a header with 'term' and 'replacement'"),
        ("term,replacement\n,b\n", "row 2: no term"),
        ("term,replacement\nfee,cost\nFee,price\n", "row 3: 'Fee' is listed above"),
        ("term,replacement\ncafé,\n".encode("cp1252"), "not UTF-8 text; save it as CSV UTF-8"),
        ("term,replacement\n" + "".join(f"a{n},\n" for n in range(5001)), "limit of 5,000 terms"),
        ("term,replacement\n" + "a" * 201, "limit of 200 characters"),
    ],
    ids=range(6),
)
def test_a_bad_file_gets_its_cause(write, content, message):
    with pytest.raises(UsageError, match=message):
        read_glossary(str(write("house.csv", content)))


def test_a_files_name_or_a_handle_is_no_term(terms):
    names = "purchase.pdf, purchase_2, #purchase and @claimant"
    assert terms(f"Claimants/GPs see {names}.").text == f"Customers/doctors see {names}."


def test_invisible_characters_in_a_cell_are_dropped(tmp_path):
    (path := tmp_path / "g.csv").write_bytes(
        "term,replacement\n\u200bpur\xadchase,b\x07uy".encode()
    )
    assert read_glossary(str(path)) == Glossary((), {"purchase": "buy"})


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("follow up,check\nfollow-up,visit", "row 3: 'follow-up' is listed above"),
        ("commence;begin", "row 2: its separator is not the header's"),
        ("&,and", "row 2: no term with a letter or a digit"),
    ],
)
def test_a_row_that_could_not_take_effect_is_refused(tmp_path, rows, message):
    (path := tmp_path / "g.csv").write_text(f"term,replacement\n{rows}\n")
    with pytest.raises(UsageError, match=message):
        read_glossary(str(path))
