from hypothesis import given
from hypothesis import strategies as st

from search.hunks import apply, hunks, partial_rewrites

texts = st.lists(st.sampled_from("abcdef"), max_size=12).map(" ".join)


@given(texts, texts)
def test_all_hunks_give_the_rewrite_and_none_the_source(source, rewrite):
    assert apply(source, hunks(source, rewrite)) == rewrite
    assert apply(source, []) == source


def test_edits_are_taken_back_fewest_first():
    found = list(partial_rewrites("a b c d e f g", "A b c D e f G"))
    assert found[:3] == ["A b c D e f g", "A b c d e f G", "a b c D e f G"]
    assert found[3:] == ["A b c d e f g", "a b c D e f g", "a b c d e f G"]


def test_neighbouring_edits_go_together():
    assert list(partial_rewrites("a b c d", "A b C d")) == []


def test_a_swapped_content_word_is_taken_back_alone():
    found = list(partial_rewrites("the premiere received praise", "the show got praise"))
    assert found == ["the show received praise", "the premiere got praise"]
