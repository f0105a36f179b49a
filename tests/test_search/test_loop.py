"""The loop's rules, with scripted operations and rewards."""

import pytest

from rewards import Score
from search import Candidate, Operation, Search
from search.loop import Loser, UnsupportedTextError, Why

S = "the source text"


def scripted(name, threshold, edges):
    return Operation(
        name,
        lambda drafts: [list(map(Candidate, edges.get(d.text, ""))) for d in drafts],
        threshold,
    )


def reward(totals, batches=None):
    def score(sources, candidates):
        if batches is not None:
            batches.append(list(candidates))
        return [Score(totals[text]) for text in candidates]

    return score


def walk(operations, totals, **options):
    [draft] = Search(operations, reward(totals), **options)([S])
    return [(step.operation, step.text) for step in draft.path]


@pytest.mark.parametrize(("total", "path"), [(0.625, []), (0.626, [("op", "a")])])
def test_a_candidate_must_beat_the_threshold_strictly(total, path):
    assert walk([scripted("op", 1.25, {S: "a"})], {S: 0.5, "a": total}) == path


def test_each_operation_has_its_own_threshold():
    operations = [scripted("strict", 2, {S: "a"}), scripted("lax", 0.8, {S: "b"})]
    assert walk(operations, {S: 0.5, "a": 0.9, "b": 0.45}) == [("lax", "b")]


def test_a_gated_candidate_never_passes_and_a_gated_source_can_be_mended():
    operations = [scripted("op", 0, {S: "ab", "b": "a"})]
    assert walk(operations, {S: 0, "a": 0, "b": 0.1}) == [("op", "b")]


def test_ties_go_to_the_first_operation_and_candidate():
    operations = [scripted("first", 1, {S: "ba"}), scripted("second", 1, {S: "c"})]
    assert walk(operations, {S: 0.1, "a": 0.5, "b": 0.5, "c": 0.5}) == [("first", "b")]


def test_cycles_end():
    operations = [scripted("op", 0.5, {S: "a", "a": ["a", "b"], "b": ["a", S]})]
    assert walk(operations, {S: 0.5, "a": 0.5, "b": 0.5}) == [("op", "a"), ("op", "b")]


@pytest.mark.parametrize(("max_steps", "steps"), [(None, 6), (2, 2), (50, 6)])
def test_an_endless_supply_of_candidates_ends(max_steps, steps):
    grow = Operation("grow", lambda drafts: [[Candidate(d.text + "x")] for d in drafts], 0.5)
    search = Search([grow], lambda _, texts: [Score(1.0)] * len(texts), max_steps)
    assert len(search([S])[0].path) == steps


@pytest.mark.parametrize(("keep", "last"), [("last", "b"), ("best", "a")])
def test_keep(keep, last):
    operations = [scripted("op", 0.8, {S: "a", "a": "b"})]
    assert walk(operations, {S: 0.5, "a": 0.6, "b": 0.55}, keep=keep)[-1] == ("op", last)


def test_sentences_advance_together_and_nothing_is_scored_twice():
    batches = []
    totals = {"p": 0.1, "q": 0.1, "a": 0.2, "b": 0.15, "c": 0.3, "d": 0.2}
    operations = [scripted("op", 1, {"p": "aba", "a": "bc", "q": "d"})]
    drafts = Search(operations, reward(totals, batches))(["p", "q", "", "p"])
    assert [draft.text for draft in drafts] == ["c", "d", "", "c"]
    assert batches == [["p", "a", "b", "q", "d"], ["c"]]
    assert [draft.reward_calls for draft in drafts] == [4, 2, 0, 4]
    assert [(s.before.total, s.after.total) for s in drafts[0].path] == [(0.1, 0.2), (0.2, 0.3)]


def test_one_unsupported_sentence_does_not_stop_the_rest():
    def propose(drafts):
        if any(draft.text == "bad" for draft in drafts):
            raise UnsupportedTextError("bad", "too long")
        return [[Candidate("a")] for _ in drafts]

    drafts = Search([Operation("op", propose, 1)], reward({S: 0.1, "a": 0.2}))(["bad", S])
    assert [(draft.text, draft.problem) for draft in drafts] == [("bad", "too long"), ("a", None)]


def test_each_round_keeps_its_best_losers_and_the_bar_that_they_faced():
    operations = [scripted("op", 1.25, {S: "abcde", "b": "f"})]
    totals = {S: 0.5, "a": 0.7, "b": 0.8, "c": 0.1, "d": 0.6, "e": 0.2, "f": 0.9}
    [draft] = Search(operations, reward(totals))([S])
    first = tuple(Loser("op", text, totals[text], 0.625) for text in "ade")
    last = (Loser("op", "f", 0.9, 1.0),)
    assert draft.why == Why((first, last), "no candidate passed its threshold")


@pytest.mark.parametrize(
    ("options", "stop"),
    [
        ({}, "there was no new candidate"),
        ({"max_steps": 1}, "it may take no more steps"),
        ({"keep": "best"}, "no later step scored as well"),
    ],
)
def test_it_says_why_it_stopped(options, stop):
    search = Search([scripted("op", 0.5, {S: "a"})], reward({S: 0.5, "a": 0.4}), **options)
    assert search([S])[0].why.stop == stop
