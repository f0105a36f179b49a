import pytest

from rewards.rarity import Rarity
from search.constraints import Ban, Verdict
from search.detectors import AttentionDetector, Filtered, every_word

BAN = Ban(["Playing", "went"], "Playing at Zennor went well.")


@pytest.mark.parametrize(
    ("text", "finished", "verdict"),
    [
        ("They PLAYED there", False, Verdict.REFUSED),
        ("They go.", False, Verdict.REFUSED),
        ("A play's end", False, Verdict.REFUSED),
        ("A well-played game", False, Verdict.REFUSED),
        ("They play", True, Verdict.REFUSED),
        ("They plaiying there", False, Verdict.REFUSED),
        ("They play", False, Verdict.UNDECIDED),
        ("They pl", False, Verdict.UNDECIDED),
        ("The playground", False, Verdict.ALLOWED),
        ("A good display at Zennor.", True, Verdict.ALLOWED),
    ],
)
def test_whole_words_are_banned_in_every_form(text, finished, verdict):
    assert BAN.verdict(text, finished) is verdict


def test_same_stem_is_optional():
    assert Ban(["construct"], "").verdict("The construction.", True) is Verdict.ALLOWED
    assert (
        Ban(["construct"], "", same_stem=True).verdict("The construction.", True) is Verdict.REFUSED
    )


def test_attention_marks_whole_words():
    # [CLS] we fac ilitate it . [SEP]
    tokens = [(0, 0, 7), (0, 2, 1), (3, 6, 0), (6, 13, 2), (14, 16, 1), (16, 17, 3), (0, 0, 0)]

    def detect(**options):
        return AttentionDetector(lambda _: [tokens], **options)(["we facilitate it."])

    assert detect() == [[(3, 13)]]
    assert detect(ratio=1.3) == [[]]
    assert detect(words_only=True) == [[(0, 2), (3, 13), (14, 16)]]


def test_filters():
    text = "Procure the ornate Zennor map"
    assert Filtered(every_word, Rarity(), min_idf=11)([text]) == [[(0, 7), (12, 18), (19, 25)]]
    assert Filtered(every_word, Rarity(), spare_names=True)([text]) == [[(12, 18), (26, 29)]]
