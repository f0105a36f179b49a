import pytest
from hypothesis import given
from hypothesis import strategies as st

from rewards.first_release import guards
from rewards.readability import changed

RULES = """well_formed no_repetition real_words nothing_invented same_logic same_roles same_limits
no_opposites same_grammar same_articles same_quotes nothing_lost nothing_cut"""
SOURCE = "Ann Reed paid Bob 300 dollars in 1990 (after a trial), but she did not apologise."


def broken_rules(source, text):
    return tuple(name for name in RULES.split() if not getattr(guards, name)(source, text))


@pytest.mark.parametrize(
    ("rewrite", "broken"),
    [
        ("Ann Reed paid Bob 300 dollars in 1990. But she did not say sorry.", ()),
        ("In 1990, Ann Reed gave Bob 300 dollars. She didn't apologise.", ()),
        ("Ann Reed paid Bob 300 dollars in 1990, but she did not", ("well_formed",)),
        ("Ann Reed paid Bob 300 dollars in 1990. but she did not say so.", ("well_formed",)),
        ("Ann Reed paid Bob 300 dollars in 1990,. She did not say so.", ("well_formed",)),
        ("Ann Reed paid paid Bob 300 dollars in 1990. She did not say so.", ("no_repetition",)),
        ("Ann Reed paid Bob 300 dollars in 1990. She did not apologiseth.", ("real_words",)),
        ("Ann Reed paid Bob 300 dollars in Rome in 1990. She did not.", ("nothing_invented",)),
        ("Ann Reed paid Bob 300 dollars in 1990. He did not say so.", ("nothing_invented",)),
        ("Ann Reed paid Bob 300 dollars. She did not say so.", ("nothing_lost",)),
        ("Ann Reed paid 300 dollars in 1990. She did not say so.", ("nothing_lost",)),
        ("Ann Reed paid Bob 30 dollars in 1990, not more.", ("nothing_invented", "nothing_lost")),
        ("Ann Reed paid Bob 300 dollars in 1990. She did apologise.", ("same_logic",)),
        ("Ann Reed never paid Bob 300 dollars in 1990. She did not.", ("same_logic",)),
    ],
)
def test_each_trick_meets_its_guard(rewrite, broken):
    assert tuple(r for r in broken_rules(SOURCE, rewrite) if r != "nothing_cut") == broken


@pytest.mark.parametrize(
    ("guard", "source", "rewrite", "fair"),
    [
        (changed, "It rained, so we left.", "it rained so we left", False),
        (changed, "It rained; we left.", "It rained. We left.", True),
        (guards.well_formed, "It rained.", "", False),
        (guards.well_formed, "Reports were received.", "Reports were got.", False),
        (guards.same_limits, "It was the final race.", "It was the race.", False),
        (guards.same_limits, "It was the final race.", "It was the last race.", True),
        (guards.well_formed, "a list item", "an item", True),
        (guards.no_repetition, "The red dog ran.", "The red dog ran. The red dog ran.", False),
        (guards.no_repetition, "She had had enough.", "She had had it.", True),
        (
            guards.nothing_lost,
            "It has 1,000 beds and two pools.",
            "It has 1000 beds, 2 pools.",
            True,
        ),
        (guards.nothing_lost, "He saw towns, such as Ely and Rye.", "He saw towns.", True),
        (guards.no_repetition, "Call knows her.", "Call is Call. Call is Call.", False),
        (guards.no_opposites, "It was an unimportant race.", "It was an important race.", False),
        (guards.no_opposites, "They are ineffective here.", "They are effective here.", False),
        (guards.no_opposites, "The plan succeeded.", "The plan failed.", False),
        (guards.no_opposites, "The plan succeeded.", "The plan worked.", True),
        (guards.no_opposites, "Inner walls hid outer ones.", "Outer walls hid inner ones.", False),
        (guards.no_opposites, "Inner walls hid outer ones.", "Inner walls hid outer walls.", True),
        (guards.same_grammar, "It funds the projects.", "It funds the project.", False),
        (guards.same_grammar, "He cites it.", "He cited it.", False),
        (guards.same_grammar, "He is the pastor.", "He was the pastor.", False),
        (guards.same_grammar, "It hit, causing harm.", "It hit. This caused harm.", True),
        (guards.same_grammar, "People who saw it left.", "People saw it left.", False),
        (guards.same_grammar, "Ann, who saw it, left.", "Ann saw it. She left.", True),
        (
            guards.same_grammar,
            "The laws, which were new, hold.",
            "The rules were new, hold.",
            False,
        ),
        (guards.same_logic, "Tell us by 9 am.", "Tell us at 9 am.", False),
        (guards.same_logic, "Pay by 1 June or by Friday.", "Pay on 1 June or on Friday.", False),
        (guards.same_logic, "It rose by 30 feet.", "It rose 30 feet.", True),
        (guards.same_limits, "Chips contain one.", "Chips can have one.", False),
        (guards.same_limits, "You are required to pay.", "You must pay.", True),
        (guards.same_limits, "It is approximately 5 m.", "It is 5 m.", False),
        (guards.same_limits, "It is approximately 5 m.", "It is about 5 m.", True),
        (guards.same_limits, "The height decreases.", "It is higher.", False),
        (guards.same_articles, "Ely is a large town.", "Ely is the town.", False),
        (guards.same_articles, "He is an elevated bishop.", "He is bishop.", False),
        (guards.same_articles, "In the 1935 season, he won.", "In 1935 season, he won.", False),
        (guards.same_articles, "It is a stream located here.", "It is located here.", True),
        (guards.no_repetition, "It is a parish and a town.", "It is a town and a town.", False),
        (guards.same_limits, "It is rarely fatal.", "It is usually fatal.", False),
        (
            guards.same_limits,
            "You should eat and must rest.",
            "You must eat and should rest.",
            False,
        ),
        (guards.same_limits, "They will be invited.", "They can be invited.", False),
        (guards.same_limits, "You shall pay and sign.", "You must pay. You must sign.", True),
        (
            guards.same_roles,
            "If the purchaser fails, the seller wins.",
            "If the buyer fails, the buyer wins.",
            False,
        ),
        (guards.same_roles, "A vessel met a vessel.", "A ship met a ship.", True),
        (
            guards.same_quotes,
            "He stated: “We need a truly new deal.”",
            "He said: “We need a new deal.”",
            False,
        ),
        (
            guards.same_quotes,
            "He stated: “We need a truly new deal.”",
            'He said: "We need a truly new deal."',
            True,
        ),
        (guards.well_formed, "It is an old hat.", "It is a old hat.", False),
        (guards.nothing_invented, "It is the eighth planet.", "It is the seventh planet.", False),
        (guards.nothing_lost, "Take 5 mg of it.", "Take 5 g of it.", False),
        (guards.nothing_lost, "Wait two days.", "Wait 2 weeks.", False),
        (guards.nothing_lost, "Wait two days.", "Wait 2 days.", True),
        (guards.nothing_lost, "It costs £15.", "It costs $15.", False),
        (guards.nothing_lost, "It rose by 3%.", "It rose by 3.", False),
        (guards.nothing_lost, "Take aspirin (75 mg).", "Take aspirin.", False),
        (guards.same_limits, "You must tell us.", "You should tell us.", False),
        (guards.same_limits, "You are required to tell us.", "You must tell us.", True),
        (guards.same_logic, "Check it on delivery.", "Check it before delivery.", False),
        (guards.same_logic, "It takes up to ten days.", "It takes ten days.", False),
        (guards.same_logic, "Take it twice a day.", "Take it twice.", False),
        (guards.same_logic, "Wait until noon.", "Wait before noon.", False),
        (guards.same_logic, "Stop if it hurts.", "Stop. It hurts.", False),
        (guards.same_logic, "Eat prior to the test.", "Eat before the test.", True),
        (guards.same_logic, "Eat before the test.", "Eat after the test.", False),
        (guards.same_logic, "Take more than 5.", "Take less than 5.", False),
        (
            guards.same_roles,
            "Then Peru beat Chile at home.",
            "Then Chile beat Peru at home.",
            False,
        ),
        (guards.same_roles, "It rose from 3 to 8 units.", "It rose from 8 to 3 units.", False),
        (guards.same_roles, "Then Peru beat Chile.", "Then Chile was beaten by Peru.", True),
    ],
)
def test_single_guards(guard, source, rewrite, fair):
    assert guard(source, rewrite) is fair


@given(st.text().filter(lambda text: any(map(str.isalpha, text))))
def test_a_copy_breaks_no_safety_rule(text):
    assert broken_rules(text, text) == ()
