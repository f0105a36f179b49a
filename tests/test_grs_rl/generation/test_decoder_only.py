from pathlib import Path

import pytest
import torch
import transformers as hf

import grs_rl
from grs_rl.generation.decoder_only import DecoderOnly
from grs_rl.generation.decoding import beam_search
from grs_rl.models.checkpoints import resolve
from grs_rl.models.loading import load_tokenizer
from tests.tiny import SENTENCES

SIZES = {
    "hidden_size": 16,
    "intermediate_size": 32,
    "num_hidden_layers": 2,
    "num_attention_heads": 2,
    "num_key_value_heads": 1,
    "head_dim": 8,
    "initializer_range": 0.5,
}
ARCHITECTURES = {
    "llama": {},
    "qwen3": {},
    "gemma2": {"final_logit_softcapping": 1.0, "sliding_window": 8},
}


@pytest.fixture
def tokenizer(tiny):
    return load_tokenizer(resolve(tiny.llama), reads_markup=True)


def build(kind, tokenizer, **options):
    torch.manual_seed(0)
    config = hf.AutoConfig.for_model(kind, vocab_size=len(tokenizer), **SIZES, **options)
    return DecoderOnly(hf.AutoModelForCausalLM.from_config(config).eval(), tokenizer)


@pytest.fixture(params=ARCHITECTURES)
def model(request, tokenizer):
    return build(request.param, tokenizer, **ARCHITECTURES[request.param])


@torch.no_grad()
def stock(model, text, target):
    asked = model.encode([text]).states[0].tolist()
    logits = model.model(torch.tensor([asked + target])).logits[0, len(asked) - 1 : -1]
    return logits.log_softmax(-1)[range(len(target)), target]


def test_scores_of_siblings_equal_the_stock_forward_pass(model):
    texts, owners = ["Go.", SENTENCES[0]], [1, 0, 1, 1]
    targets = [[9, 8, 7, model.eos], [9], [9, 8, 5, 6, 7], [4, 8]]
    scored = model.score_siblings(model.encode(texts), owners, targets)
    for row, (owner, target) in enumerate(zip(owners, targets, strict=True)):
        ours = scored.log_probs[row][scored.mask[row]]
        torch.testing.assert_close(ours, stock(model, texts[owner], target), atol=1e-4, rtol=0)


def test_beams_in_a_padded_batch_report_their_true_probability(model):
    texts = ["Go.", SENTENCES[0]]
    model.eos = model.distribution(model.begin(model.encode(texts), 1, 9)[1])[0].argmax().item()
    found = beam_search(model, model.encode(texts), 16)
    assert max(len(each.tokens) for row in found for each in row) > 1
    for text, row in zip(texts, found, strict=True):
        for each in row:
            expected = stock(model, text, list(each.tokens)).sum().item()
            assert each.log_prob == pytest.approx(expected, abs=1e-3)


def test_an_answer_ends_where_the_chat_format_ends_a_turn(tokenizer):
    model = build("llama", tokenizer)
    assert tokenizer.decode(model.eos) == "<end>"
    assert model.request("A {b}.").endswith("Keep its meaning.\n\nA {b}.<end><s>")


def test_a_head_that_we_would_misread_is_refused(tokenizer):
    with pytest.raises(grs_rl.UsageError, match="a granite model scales its logits"):
        build("granite", tokenizer, logits_scaling=8.0)


def test_the_prompt_travels_with_the_weights(cli, ppo_config, tiny):
    settings = {
        "model": tiny.llama,
        "prompt": "Plainly: {text}",
        "steps": 1,
        "lora.layers": "decoder",
    }
    grs_rl.train(ppo_config, "run", overrides=settings)
    assert cli("export", "run", "--out", "merged").status == 0
    assert resolve("./merged").traits.prompt == resolve("./run").traits.prompt == "Plainly: {text}"
    assert "<s>Plainly: {text}<end><s>" in Path("merged/README.md").read_text()


@pytest.mark.parametrize(
    ("name", "setting", "message"),
    [
        ("roberta", "seed=0", "is a roberta model, which cannot write a sentence"),
        ("llama", "prompt=Simplify.", "a prompt needs {text} once"),
        ("llama", "prefix=x", "prefix is only for a seq2seq model"),
        ("bart", "prompt='x {text}'", "prompt is only for a decoder-only model"),
    ],
)
def test_a_mistake_gets_one_line(refused, ppo_config, tiny, name, setting, message):
    settings = ("--set", f"model={getattr(tiny, name)}", "--set", setting)
    assert message in refused("train", ppo_config, *settings, "--out", "run")
