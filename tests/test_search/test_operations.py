import pytest

from rewards import Score
from rewards.rarity import Rarity
from search import Draft, Step
from search.detectors import Filtered, every_word
from search.loop import UnsupportedTextError
from search.operations.deletion import Extract, Remove
from search.operations.paraphrasing import Paraphrase
from search.operations.reordering import Reorder
from search.operations.substitution import Substitute
from search.parsing import SpacyParser
from search.substitutes import MaskFiller, Thesaurus

TEXT = "The bridge, which opened in 1894, crosses a well-known river near Ely."


@pytest.fixture
def parse(nlp):
    return SpacyParser(nlp)


def texts(operation, text):
    return [candidate.text for candidate in operation([Draft(text)])[0]]


def test_removal(parse):
    found = {c.words: c.text for c in Remove(parse)([Draft(TEXT)])[0]}
    assert found[("which opened in 1894",)] == "The bridge crosses a well-known river near Ely."
    assert found[("near Ely",)] == "The bridge, which opened in 1894, crosses a well-known river."
    assert ("well",) not in found


def test_extraction_finds_the_main_clause(parse):
    found = texts(Extract(parse), "In May, the mill closed, and the workers left town.")
    assert {"The mill closed.", "The workers left town."} <= set(found)
    assert "In May." not in found


def test_caps_keep_the_longest_phrases(parse):
    assert texts(Remove(parse, max_candidates=1), TEXT) == ["Crosses a well-known river near Ely."]
    everything = texts(Reorder(parse), TEXT)
    assert len(everything) == len(set(everything)) > 10
    assert texts(Reorder(parse, max_candidates=3), TEXT) == everything[:3]


def test_only_the_bert_variant_moves_to_the_front(parse):
    text, moved = "The mill closed in May.", "In May, the mill closed."
    assert moved in texts(Reorder(parse, min_words=2, to_front=True), text)
    assert moved not in texts(Reorder(parse), text)


def test_an_overlong_sentence_is_unsupported(parse):
    with pytest.raises(UnsupportedTextError, match="over 120 words"):
        parse(["Fine.", "word " * 121])


def test_substitutes_fit_their_place(parse):
    synonyms = {"purchase": ["buy", "procure", "purchase"], "enormous": ["huge"]}
    thesaurus = Thesaurus(lambda lemma, _: synonyms.get(lemma, []), lambda _: [])
    substitute = Substitute(parse, thesaurus, Rarity(), lambda *_: 1.0, same_tags=True)
    assert texts(substitute, "They purchased a house.") == ["They bought a house."]
    # Each phrase offers only its rarest word.
    assert texts(substitute, "They purchased an enormous house.") == [
        "They purchased a huge house."
    ]


def test_masked_lm_substitutes_must_be_similar_and_new(parse):
    filler = MaskFiller(lambda queries: [[{"big": -1, "house": -2, "red": -3}] for _ in queries])
    substitute = Substitute(parse, filler, Rarity(), lambda _, new: 0.1 if new == "red" else 0.9)
    assert texts(substitute, "It is an enormous house.") == ["It is a big house."]


@pytest.mark.parametrize(
    ("remember", "banned"),
    [("nothing", ("obtain",)), ("source", ("obtain", "procure")), ("path", ("obtain", "earlier"))],
)
def test_what_a_second_paraphrase_avoids(remember, banned):
    step = Step("paraphrase", "We obtain it.", ("earlier",), Score(0), Score(1))
    operation = Paraphrase(
        lambda texts, bans: [["We get it.", "We take it."]],
        Filtered(every_word, Rarity(), min_idf=9),
        remember=remember,
    )
    [[candidate]] = operation([Draft("We procure it.", (step,))])
    assert (candidate.text, candidate.words) == ("We get it.", banned)
