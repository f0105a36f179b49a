from itertools import chain

import pytest

import grs_rl
from grs_rl.config.recipes import ParaphraserData, SourceData
from grs_rl.data.benchmarks import load_test_set
from grs_rl.data.overlap import HeldOut
from grs_rl.datasets.paraphrases import (
    chosen_pairs,
    closest,
    easiest,
    harder_first,
    read_pairs,
    shipped_pairs,
)
from grs_rl.datasets.samples import sources
from grs_rl.datasets.shipped import written_sentences

HARD = "The physician subsequently purchased a house in the middle of the town."
EASY = "The doctor later bought a house in the middle of the town."


def test_a_pair_is_turned_unless_that_would_teach_joining():
    assert harder_first((EASY, HARD)) == harder_first((HARD, EASY)) == (HARD, EASY)
    split = ("We went and we ate.", "We departed. We subsequently dined.")
    assert harder_first(split) == split


def test_the_easiest_pairs_come_first_and_a_cut_is_not_easier():
    milder = (HARD, HARD.replace("purchased", "bought"))
    pairs = [(EASY, HARD), milder, (EASY, EASY.replace(" later", "")), (HARD, EASY)]
    assert easiest(pairs, 0) == [(HARD, EASY), milder]


def test_each_source_keeps_its_closest_paraphrase():
    pairs = [("a", "x"), ("a", "y"), ("b", "z")]
    assert closest(pairs, [0.9, 0.95, 0.5], least=0.85) == [("a", "y")]


def test_shipped_pairs_are_never_turned_and_too_high_a_bar_is_named():
    pairs = [(EASY, HARD), (HARD, EASY), (HARD, HARD)]
    assert chosen_pairs(pairs, ParaphraserData(corpus_size=1), None) == [(HARD, EASY)]
    with pytest.raises(grs_rl.UsageError, match=r"data\.min_ease=0\.0"):
        chosen_pairs(pairs[:1], ParaphraserData(), None)


def test_the_corpus_ships_and_gives_ppo_its_sentences_with_no_download():
    assert len(dict(shipped_pairs())) >= 20_000
    assert set(sources(SourceData(corpus_size=50), seed=0)) < {
        *dict(shipped_pairs()),
        *written_sentences(),
    }
    assert len(sources(SourceData(corpus="wikipedia"), seed=0)) == 12_000


def test_no_shipped_sentence_is_in_a_test_set(corpora):
    sets = map(load_test_set, ("asset", "asset-valid", "turkcorpus", "turkcorpus-valid", "onestop"))
    held_out = HeldOut(text for each in sets for text in chain(each.sources, *each.references))
    assert [text for pair in shipped_pairs() for text in pair if text in held_out] == []


def test_rounds_of_mends_take_the_place_of_the_shipped_pairs(write):
    table = write("mends.csv", "source,rewrite,mended\nIt is vast.,It is red.,It is big.\n")
    assert read_pairs(ParaphraserData(rounds=(str(table),))) == [("It is vast.", "It is big.")]
