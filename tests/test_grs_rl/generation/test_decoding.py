from collections import Counter

import numpy as np
import pytest
import torch
from transformers import AutoConfig, AutoModelForSeq2SeqLM

import grs_rl
from grs_rl.generation.beams import rank_among_equals
from grs_rl.generation.decoding import OwnDraws, beam_search, sample
from grs_rl.generation.forest import Forest
from grs_rl.generation.rewriter import Rewriter
from grs_rl.generation.seq2seq import Seq2Seq
from grs_rl.models.checkpoints import resolve
from grs_rl.models.loading import load_merged, load_tokenizer
from rewards.text import plain_words
from search.constraints import Ban
from tests.tiny import SENTENCES


def load(folder, temperature=1.0):
    checkpoint = resolve(folder)
    model = load_merged(checkpoint, "Seq2SeqLM").requires_grad_(False)
    return Seq2Seq(model, load_tokenizer(checkpoint), temperature)


@pytest.mark.parametrize("name", ["bart", "t5"])
def test_scores_equal_the_stock_forward_pass(tiny, name):
    model = load(getattr(tiny, name))
    target = model.target_ids(SENTENCES[1])
    labels = torch.tensor([[*model.prompt[1:], *target]])
    logits = model.model(
        **model.tokenizer(SENTENCES[:1], return_tensors="pt"), labels=labels
    ).logits
    stock = logits.log_softmax(-1).gather(-1, labels[..., None])[0, -len(target) :, 0]
    ours = model.score(model.encode(SENTENCES[:1]), [target]).log_probs[0]
    torch.testing.assert_close(ours, stock, atol=1e-4, rtol=0)


def test_samples_follow_the_whole_tempered_distribution(tiny):
    model, draws = load(tiny.bart, temperature=0.9), 2000
    model.max_tokens = len(model.prompt) + 1
    torch.manual_seed(0)
    encoded = model.encode(["Go."])
    first = [drawn.tokens[0] for drawn in sample(model, encoded[[0] * draws])]
    expected = model.distribution(model.score(encoded, [[0]]).states[0])[0].exp()
    for token, count in Counter(first).most_common(5):
        assert count / draws == pytest.approx(expected[token].item(), abs=0.03)
    assert len(set(first)) > 50  # Stock generation would keep only the top 50.


def test_own_draws_follow_the_distribution():
    probs, count = torch.tensor([[0.3, 0, 0.05, 0.1, 0.02, 0.2, 0.33]]), 20_000
    drawn = OwnDraws(["Go."], count)(probs, torch.zeros(count, dtype=int), torch.arange(count))
    assert (drawn.bincount() / count).tolist() == pytest.approx(probs[0].tolist(), abs=0.01)


def test_rounding_seldom_moves_own_draws_among_many_words():
    torch.manual_seed(0)
    logits, draws = torch.randn(1, 50_000), torch.arange(500)
    exact, rounded = (
        OwnDraws(["Go."], 500)(each.softmax(-1), 0 * draws, draws)
        for each in (logits, logits.bfloat16().float())
    )
    assert len(set(exact.tolist())) > 450
    assert (exact != rounded).sum() <= 5


@pytest.mark.parametrize("name", ["bart", "gpt2"])
def test_best_of_gives_a_sentence_the_same_text_in_any_batch(tiny, write, name):
    write("mine.py", "def long(sources, texts):\n    return [len(set(t)) for t in texts]\n")
    settings = {"reward": write("r.yaml", "function: mine.py:long"), "safety_net": False}
    settings |= {"best_of": 40, "precision": "fp32"}
    simplify = grs_rl.load(getattr(tiny, name), overrides=settings)
    sources = ["We go on to the town.", *SENTENCES[:2]]
    together = [result.text for result in simplify(sources)]
    assert together == [simplify([source])[0].text for source in sources]
    assert set(together).isdisjoint(sources)


def test_beams_report_their_true_probability_whatever_the_batch(tiny):
    model = load(tiny.bart)
    together = beam_search(model, model.encode(SENTENCES[:4]), beams=3)
    for source, found in zip(SENTENCES, together, strict=False):
        encoded = model.encode([source])
        assert found
        assert [h.tokens for h in beam_search(model, encoded, 3)[0]] == [h.tokens for h in found]
        scored = model.score(encoded[[0] * len(found)], [h.tokens for h in found])
        assert scored.log_probs.sum(-1).tolist() == pytest.approx([h.log_prob for h in found], 1e-4)


def test_each_row_has_its_own_ban(parrot):
    rewriter, source = Rewriter(load(parrot)), SENTENCES[0]
    assert rewriter.best([source], beams=1) == [[source]]
    bans = [Ban(["OBTAINS"], source), Ban([], source), Ban(["commit"], source)]
    banned, free, prefix = rewriter.best([source] * 3, 4, bans)
    assert free[0] == prefix[0] == source
    assert banned
    assert all("obtained" not in plain_words(text) for text in banned)


def test_special_tokens_in_a_text_are_only_text(tiny):
    model = load(tiny.bart)
    [ids] = model.source_ids(["a </s> b <mask>"])
    assert ids.count(model.eos) == 1
    assert model.text(ids) == "a </s> b <mask>"


@pytest.mark.parametrize("name", ["bart", "t5"])
def test_samples_that_share_a_source_report_their_true_probability(tiny, name):
    model = load(getattr(tiny, name))
    torch.manual_seed(0)
    encoded = model.encode(["Go.", *SENTENCES[:3]])
    drawn = sample(model, encoded, count=3)
    scored = model.score(encoded[[row // 3 for row in range(12)]], [s.tokens for s in drawn])
    ours = torch.cat([s.log_probs for s in drawn])
    torch.testing.assert_close(ours, scored.log_probs[scored.mask], atol=1e-4, rtol=0)


def test_draws_that_agree_share_a_row_and_stay_independent(parrot):
    model, rows = load(parrot, temperature=1.6), []
    model.model.double()  # In fp32, the number of rows may tip a draw between two rare tokens.
    model.model.lm_head.register_forward_pre_hook(lambda _, given: rows.append(len(given[0])))
    encoded, found = model.encode(SENTENCES[:2]), []
    for source, count in ((encoded[[0] * 6 + [1] * 6], 1), (encoded, 6)):
        torch.manual_seed(0)
        rows.clear()
        found.append([tuple(drawn.tokens) for drawn in sample(model, source, count)])
    assert found[0] == found[1]
    starts = {(at // 6, ids[:end]) for at, ids in enumerate(found[1]) for end in range(len(ids))}
    assert len(set(found[1])) > 2
    assert sum(rows) == len(starts) < sum(map(len, found[1]))


def test_siblings_have_the_scores_and_gradients_of_separate_rows(tiny):
    model = load(tiny.bart, temperature=0.8)
    weights = [p.requires_grad_() for p in model.model.parameters()]
    owners, targets = [1, 0, 1, 1, 0, 1], [[7, 8, 9], [7, 8], [7, 8, 9], [7, 6, 9, 5], [2], [7]]
    found = []
    for shared in (False, True):
        encoded = model.encode(["Go.", SENTENCES[0]])
        scored = (
            model.score_siblings(encoded, owners, targets)
            if shared
            else model.score(encoded[owners], targets)
        )
        loss = (scored.log_probs * torch.arange(24).view(6, 4) / 24).sum()
        found.append(
            (scored.log_probs, scored.states[scored.mask], torch.autograd.grad(loss, weights))
        )
    torch.testing.assert_close(*found, atol=1e-4, rtol=1e-3)


def test_siblings_gradients_are_the_same_each_time_on_several_threads(tiny):
    wide = AutoModelForSeq2SeqLM.from_config(AutoConfig.from_pretrained(tiny.bart, d_model=256))
    model, threads = Seq2Seq(wide.eval(), load(tiny.bart).tokenizer), torch.get_num_threads()
    targets = [model.target_ids(text) for text in SENTENCES[:8]] * 2

    def gradient():
        scored = model.score_siblings(model.encode(SENTENCES[:2]), [0] * 12 + [1] * 4, targets)
        found = torch.autograd.grad(scored.log_probs.sum(), list(wide.parameters()))
        return torch.cat([each.flatten() for each in found])

    torch.set_num_threads(2)
    try:
        first, *others = (gradient() for _ in range(4))
    finally:
        torch.set_num_threads(threads)
    assert all(map(first.equal, others))


def test_a_forest_has_each_start_once():
    forest = Forest([0, 0, 1, 0], [[5, 6, 7], [5, 8, 7], [5, 6], [5, 6]])
    assert forest.paths == [[0, 1, 2], [0, 3, 4], [5, 6], [0, 1]]
    assert forest.visible(2)[0, 4].tolist() == [True, False, False, True, True]


def test_rank_among_equals():
    assert rank_among_equals(np.array([7, 3, 7, 7, 3, 0])).tolist() == [0, 0, 1, 2, 1, 0]
