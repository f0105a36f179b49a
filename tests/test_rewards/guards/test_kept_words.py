import pytest

from rewards.guards.kept_words import lost_terms, uses


@pytest.mark.parametrize(
    ("term", "text", "found"),
    [
        ("commenced", "Work commenced, and then talks commenced.", ["commenced", "commenced"]),
        ("commenced", "Commencing now, it commences daily.", ["Commencing", "commences"]),
        ("procedure", "One procedure, two PROCEDURES.", ["procedure", "PROCEDURES"]),
        ("procedures", "The procedure's cost is procedural.", ["procedure"]),
        ("child", "The children wait.", ["children"]),
        ("statin", "Statins help.", ["Statins"]),
        ("abscess", "Both abscesses healed.", ["abscesses"]),
        ("comorbidity", "List all comorbidities.", ["comorbidities"]),
        ("intubate", "He was intubated.", ["intubated"]),
        ("act", "In fact the actor left.", []),
        ("side effect", "Side-effects, or a side\xa0effect.", ["Side-effects", "side\xa0effect"]),
        ("carer's allowance", "Claim Carer’s Allowance.", ["Carer’s Allowance"]),
        ("C++", "Use C++ or C.", ["C++"]),
        ("s. 21(4)", "See s. 21(4).", ["s. 21(4)"]),
        (" ", "Any text.", []),
    ],
)
def test_every_use_and_form_is_found(term, text, found):
    assert [text[start:end] for start, end in uses(term, text)] == found


@pytest.mark.parametrize(
    ("rewrite", "lost"),
    [
        ("Work commenced, and the procedures commenced too.", []),
        ("Work commenced. The procedure commences too.", []),
        ("Work began, and the procedures commenced too.", ["commenced"]),
        ("Work commenced, and the procedures began too.", ["commenced"]),
        ("Work commenced, and the steps commenced too.", ["procedure"]),
    ],
)
def test_a_term_is_lost_with_any_one_of_its_uses(rewrite, lost):
    source = "Work commenced, and the procedures commenced as well."
    assert lost_terms(source, rewrite, ["commenced", "procedure", "absent"]) == lost
