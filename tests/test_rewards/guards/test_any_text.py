"""What holds for every guard on any text."""

from hypothesis import given
from hypothesis import strategies as st

from rewards.guards import GUARDS
from rewards.guards.kept_words import lost_terms

PIECES = """not no unless if before after unsafe safe nor only Oslo Lima U. A She and the of from to
pay must one two hundred million half first 1 2.5 1,000 020 .5 3:00 1/2 ½ ² ٣ mg % £ daily per over
least than minus - − < ≥ ≠ ± + = ( ) « » ‘ Go. (a) (−) [ ] " “ ” ' ’ , . ; İ ſix fıve K _""".split()  # noqa: SIM905
TEXTS = st.text(max_size=40) | st.builds(
    str.join, st.sampled_from([" ", " ", "", "\xa0", "\n"]), st.lists(st.sampled_from(PIECES))
)


@given(TEXTS)
def test_a_copy_passes(text):
    assert [name for name, guard in GUARDS.items() if not guard.passes(text, text)] == []


@given(TEXTS, TEXTS)
def test_any_pair_gets_a_verdict(source, rewrite):
    assert all(isinstance(guard.passes(source, rewrite), bool) for guard in GUARDS.values())


@given(TEXTS, TEXTS)
def test_a_copy_loses_no_term(text, term):
    assert lost_terms(text, text, [term]) == []
