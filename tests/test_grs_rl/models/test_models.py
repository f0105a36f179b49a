import json
import math

import numpy as np
import pytest
import torch

from grs_rl import UsageError
from grs_rl.config.hardware import Hardware
from grs_rl.models.attention import attend_in_fp32
from grs_rl.models.checkpoints import SHIPPED, resolve, warn_if_also_a_run
from grs_rl.models.loading import load_base, load_tokenizer
from grs_rl.models.masked_lm import MaskedLm
from grs_rl.models.word_vectors import WordVectors
from grs_rl.scoring.store import ModelStore
from tests.tiny import SENTENCES


@pytest.fixture
def store():
    return ModelStore(Hardware(precision="fp32", device="cpu"))


def test_results_do_not_depend_on_the_batch(store, tiny):
    for model in (store.classifier(tiny.nli, "ENTAILMENT"), store.language_model(tiny.gpt2)):
        alone = [model([sentence])[0] for sentence in SENTENCES[:5]]
        store.forget_texts()
        assert model(SENTENCES[:5]) == pytest.approx(alone, rel=1e-4)


def test_an_unknown_label_lists_the_real_ones(store, tiny):
    with pytest.raises(UsageError, match="contradiction, neutral, entailment"):
        store.classifier(tiny.nli, "true")


def test_the_language_model_gives_the_stock_log_probability(store, tiny):
    checkpoint = resolve(tiny.gpt2)
    model, tokenizer = load_base(checkpoint, "CausalLM"), load_tokenizer(checkpoint)
    texts = ["The old town.", "The old", "The old bridge.", *SENTENCES[:9]]  # Beginnings overlap.
    rows = [torch.tensor([[0, *tokenizer(text).input_ids]]) for text in texts]
    stock = [-model(ids, labels=ids).loss.item() * (ids.shape[1] - 1) for ids in rows]
    assert store.language_model(tiny.gpt2)([*texts, ""]) == pytest.approx([*stock, 0], rel=1e-5)


@pytest.mark.parametrize("task", ["Seq2SeqLM", "MaskedLM", "CausalLM"])
def test_our_attention_gives_the_stock_outputs(tiny, task):
    checkpoint = resolve(
        {"Seq2SeqLM": tiny.bart, "MaskedLM": tiny.bert, "CausalLM": tiny.gpt2}[task]
    )
    model = load_base(checkpoint, task)
    batch = load_tokenizer(checkpoint)(SENTENCES[:3], padding=True, return_tensors="pt")
    stock = model(**batch).logits
    attend_in_fp32(model)
    assert model.config._attn_implementation == "plain_fp32"
    torch.testing.assert_close(model(**batch).logits, stock, atol=1e-4, rtol=0)


def test_word_vectors_find_common_neighbours():
    def embed(words):
        return [np.array([len(word) == 9, word[0] == "p", 0.1]) for word in words]

    vectors = WordVectors(embed)
    assert {(len(word), word[0]) for word in vectors.neighbours("purchased")} == {(9, "p")}
    assert vectors.similarity("purchased", "pen") == pytest.approx((1.01 / 2.01) ** 0.5)


def test_cls_attention_sums_to_the_number_of_heads(store, tiny):
    short, _ = store.classifier(tiny.roberta, 1).attention(["Go on.", SENTENCES[0]], layer=2)
    assert sum(weight for *_, weight in short) == pytest.approx(2)
    assert "".join("Go on."[start:end] for start, end, _ in short) == "Go on."


def test_the_encoder_gives_a_unit_vector_for_each_text(store, tiny):
    vectors = store.encoder(tiny.bert)(["The old town's bridge.", ""])
    assert [math.hypot(*row) for row in vectors] == pytest.approx([1, 1], abs=1e-2)


def test_the_masked_lm_reads_the_sentence_beside_its_masked_copy(store, tiny):
    checkpoint, text = resolve(tiny.bert), "The old town."
    tokenizer = load_tokenizer(checkpoint)
    batch = tokenizer(text, text, return_tensors="pt")
    batch.input_ids[0, 7] = tokenizer.mask_token_id
    best = load_base(checkpoint, "MaskedLM")(**batch).logits[0, 7].log_softmax(-1).max(-1)
    fill = MaskedLm(checkpoint, store.runtime, top_k=1)
    found, too_long = fill([(text, [(4, 7)]), (text * 40, [(4, 7)])])
    assert found == [{tokenizer.decode([best.indices]): pytest.approx(best.values.item(), 1e-4)}]
    assert too_long == [{}]
    [[every]] = MaskedLm(checkpoint, store.runtime, top_k=10**6)([(text, [(4, 7)])])
    assert {*found[0], "old"} < set(every)


def test_a_run_from_a_newer_release_is_refused(write):
    with pytest.raises(UsageError, match="run format 99"):
        resolve(str(write("run/run.json", '{"format": 99}').parent))


def test_shipped_adapters_are_small_and_have_cards():
    folders = sorted(path.parent for path in SHIPPED.glob("*/adapter_config.json"))
    assert [f.name for f in folders] == [
        "acceptability",
        "grs-ppo",
        "judge",
        "mended",
        "mlm",
        "paraphraser",
        "plain",
        "policy",
        "simplicity",
    ]
    assert sum(path.stat().st_size for path in SHIPPED.rglob("*.safetensors")) < 45e6
    for folder in folders:
        base = json.loads((folder / "adapter_config.json").read_text())["base_model_name_or_path"]
        assert f"`{base}`" in (folder / "README.md").read_text(encoding="utf-8")


def test_a_run_folder_does_not_take_over_a_shipped_name(write, tiny, monkeypatch, caplog):
    monkeypatch.setattr("grs_rl.models.hub.fetch", lambda _: tiny.roberta)
    write("simplicity/run.json", '{"format": 1}')
    warn_if_also_a_run.cache_clear()
    assert resolve("simplicity").adapter.resolve() == SHIPPED / "simplicity"
    assert "write ./simplicity" in caplog.text
