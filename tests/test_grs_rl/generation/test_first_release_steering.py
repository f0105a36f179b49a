import pytest

from grs_rl.generation.first_release_steering import Steering, push_shares
from grs_rl.models.checkpoints import resolve
from grs_rl.models.loading import load_tokenizer

START = -1


@pytest.fixture
def tokenizer(tiny):
    return load_tokenizer(resolve(tiny.bart))


def first_ids(tokenizer, *words):
    return [tokenizer(word, add_special_tokens=False).input_ids[0] for word in words]


def test_only_ordinary_words_are_pushed_away_and_kept_ones_are_insisted_on(tokenizer):
    the, bridge, of = first_ids(tokenizer, "The", " bridge", " of")
    nudges = Steering(-1.0, keep=["OF"]).nudges(tokenizer, "The bridge of the", START)
    assert nudges[the] == {bridge: -1.0}
    assert [each[of] for each in nudges.values() if of in each] == [10]
    assert START not in nudges


def test_known_swaps_turn_a_push_towards_a_stand_in(tokenizer):
    the, physician, doctor = first_ids(tokenizer, "The", " physician", " doctor")
    nudges = Steering(-2.0, known_swaps=True).nudges(tokenizer, "The physician", START)
    assert nudges == {the: {physician: -4.0, doctor: 1.0}}


@pytest.mark.parametrize(
    ("word", "text", "shares"),
    [
        ("physician", "The physician met a doctor.", {"physician": -0.5}),
        ("commence", "You must commence.", {"commence": 2, "start": -0.5, "begin": -0.5}),
        ("wrist", "Her wrist hurt.", {"wrist": -0.5}),
        ("wandered", "It wandered.", {"wandered": 1}),
        ("wandered", "It never wandered.", {"wandered": -0.5}),
        ("located", "It is located here.", {"located": 2}),
        ("never", "She never left.", {}),
        ("prior", "Go prior to noon.", {}),
        ("which", "It is a town which grew.", {"which": 1}),
        ("both", "It hurt both men.", {"both": -0.5}),
    ],
)
def test_a_push_goes_only_where_there_is_a_safe_edit(word, text, shares):
    assert push_shares(word, text) == shares
