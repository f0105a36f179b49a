import re
from itertools import combinations, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rewards.alignment import MAX_ALIGNED_TOKENS, align, differences, gone_and_new

PIECES = ["the", "The", "a", "dog", "ran", "naïve", "😀", "1,000", " ", "  ", "\t", *'.,()"’-']
texts = st.lists(st.sampled_from(PIECES), max_size=20).map("".join) | st.text(max_size=30)

CASES = [
    (
        "The physician commenced the examination.",
        "The doctor began the examination.",
        [("swap", "physician", "doctor"), ("swap", "commenced", "began")],
    ),
    ("It was an enormous dog.", "It was a big dog.", [("swap", "an enormous", "a big")]),
    ("However, the dog ran.", "The dog ran.", [("cut", "However, the", "The")]),
    ("The dog (a pug) ran.", "The dog ran.", [("cut", "(a pug) ", "")]),
    ("The dog ran home.", "The dog ran back home.", [("addition", "", "back ")]),
    (
        "The infant wept, and the dog barked.",
        "The baby wept. The dog barked.",
        [("swap", "infant", "baby"), ("split", ", and the", ". The")],
    ),
    (
        "Although it was late, we walked on.",
        "It was late. But we walked on.",
        [("split", "Although it was late,", "It was late. But")],
    ),
    (
        "In winter, the lake usually freezes over.",
        "The lake usually freezes over in winter.",
        [
            (
                "move",
                "In winter, the lake usually freezes over",
                "The lake usually freezes over in winter",
            )
        ],
    ),
]


@pytest.mark.parametrize(("source", "rewrite", "expected"), CASES)
def test_edits_and_their_kinds(source, rewrite, expected):
    edits = align(source, rewrite).edits
    assert [(edit.kind, source[edit.start : edit.end], edit.new) for edit in edits] == expected


@pytest.mark.parametrize("find", [align, differences])
@given(texts, texts)
def test_the_edits_are_in_order_and_give_the_rewrite_exactly(find, source, rewrite):
    revision = find(source, rewrite)
    assert revision.text == rewrite
    assert all(first.end <= second.start for first, second in pairwise(revision.edits))
    assert [rewrite[slice(*span)] for span in revision.new_spans()] == [
        edit.new for edit in revision.edits
    ]
    assert find(source, source).edits == ()


def test_every_subset_is_well_spaced_and_capitalised():
    source = "Moreover, an elderly tenant (aged 90) vacated the flat, and the owner was content."
    revision = align(source, "An old tenant left the flat. The owner was happy.")
    assert len(revision.edits) == 4
    for count in range(5):
        for subset in combinations(revision.edits, count):
            text = revision.keeping(subset).text
            assert not re.search(r"  | [.,]|[.,]\w|(^|\. )[a-z]|, [A-Z]|\b[Aa] [aeiou]", text), text


def test_a_very_long_difference_is_one_edit():
    source = "Go " + "a b " * MAX_ALIGNED_TOKENS + "on."
    rewrite = source.replace("a b", "b c")
    [edit] = align(source, rewrite).edits
    assert (edit.start, edit.end, edit.new) == (3, len(source) - 4, rewrite[3:-4])


def test_gone_and_new_words_are_counted():
    assert gone_and_new("The dog saw the cat.", "A dog saw the CAT.") == ({"the": 1}, {"a": 1})
