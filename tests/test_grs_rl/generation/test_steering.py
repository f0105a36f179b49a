import pytest

from grs_rl.generation.steering import Nudges, Steering, edit_shares
from grs_rl.generation.vocabulary import vouched_tokens
from grs_rl.models.checkpoints import resolve
from grs_rl.models.loading import load_tokenizer

START = -1


@pytest.fixture
def tokenizer(tiny):
    return load_tokenizer(resolve(tiny.bart))


def ids(tokenizer, text):
    return tokenizer(text, add_special_tokens=False).input_ids


def test_only_ordinary_words_are_pushed_away_and_kept_ones_are_insisted_on(tokenizer):
    the, bridge, of = (ids(tokenizer, word)[0] for word in ("The", " bridge", " of"))
    nudges = Steering(-1.0, keep=["OF"]).nudges(tokenizer, "The bridge of the", START)
    assert nudges.after[the] == {bridge: -1.0}
    assert [each[of] for each in nudges.after.values() if of in each] == [10]
    assert START not in nudges.after
    assert nudges.anywhere == {}


def test_nudges_for_any_place_and_for_this_one_come_together():
    nudges = Nudges({5: 8.0}, {1: {5: -2.0, 6: 1.0}})
    assert [part.tolist() for part in nudges.following(1)] == [[5, 5, 6], [8, -2, 1]]
    assert [part.tolist() for part in nudges.following(2)] == [[5], [8]]


@pytest.mark.parametrize(
    ("word", "text", "shares"),
    [
        ("physician", "The physician left.", {"physician": 1, "doctor": -0.7}),
        ("physician", "The physician met a doctor.", {}),
        ("commence", "They commence.", {"commence": 1, "start": -0.7, "begin": -0.7, "get": -0.3}),
        ("commence", "You must commence.", {"commence": 1, "start": -0.7, "begin": -0.7}),
        ("wrist", "Her wrist hurt.", {}),
        ("never", "She never left.", {}),
        ("which", "It is a town which grew.", {"which": 0.6}),
    ],
)
def test_a_push_goes_only_where_there_is_a_safe_edit(word, text, shares):
    assert edit_shares(word, text) == shares


def test_vouched_tokens_spell_the_source_its_stand_ins_and_grammar(tokenizer):
    vouched = vouched_tokens(tokenizer, "The physician left.")
    assert {
        *ids(tokenizer, "The doctor left. It was a physician."),
        tokenizer.eos_token_id,
    } <= vouched
    assert not set(ids(tokenizer, " bridge")) <= vouched
