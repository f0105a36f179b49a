import pytest

from rewards.text import segments, sentences


@pytest.mark.parametrize("sentence", ["Dr. Li went home.", f"It is {'very ' * 900}long.", "Go."])
def test_a_long_text_is_split_as_a_short_one(sentence):
    count = 20_000 // len(sentence)
    assert sentences(" ".join([sentence] * count)) == [sentence] * count


def test_the_splitter_never_sees_a_long_text_whole(monkeypatch):
    seen = []
    monkeypatch.setattr("sentencex.segment", lambda _, text: seen.append(len(text)) or [text])
    assert segments(" [" * 50_000) == [" [" * 50_000]
    assert max(seen) == 3000
    assert sum(seen) < 200_000


@pytest.mark.parametrize(
    "first", ["Lind et al. [2015] saw it. ", "See para. 3 of Sch. 2. ", "It rose.[12] "]
)
def test_a_citation_does_not_end_a_sentence(first):
    assert segments(f"{first}We agree.") == [first, "We agree."]
