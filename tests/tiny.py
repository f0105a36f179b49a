"""Tiny models of real architectures, with random weights and tokenizers trained on the sample."""

from pathlib import Path

import torch
import transformers as hf
from tokenizers import Tokenizer, decoders, models, normalizers, pre_tokenizers, trainers
from tokenizers.processors import TemplateProcessing

import grs_rl

SAMPLE = Path(grs_rl.__file__).parent / "data" / "sample.txt"
SENTENCES = SAMPLE.read_text(encoding="utf-8").splitlines()
SHORTENED = "The bridge connects the harbour with the old town."
ENCODER = {
    "hidden_size": 16,
    "num_hidden_layers": 3,
    "num_attention_heads": 2,
    "intermediate_size": 32,
    "max_position_embeddings": 130,
    "initializer_range": 0.3,
}


def bpe(template="<s> $A </s>"):
    backend = Tokenizer(models.BPE())
    backend.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    backend.decoder = decoders.ByteLevel()
    specials = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
    trainer = trainers.BpeTrainer(
        vocab_size=500,
        special_tokens=specials,
        initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
        show_progress=False,
    )
    backend.train_from_iterator(SENTENCES, trainer)
    backend.post_processor = TemplateProcessing(
        single=template, pair=f"{template} $B </s>", special_tokens=[("<s>", 0), ("</s>", 2)]
    )
    names = ("bos_token", "pad_token", "eos_token", "unk_token", "mask_token")
    return hf.PreTrainedTokenizerFast(
        tokenizer_object=backend,
        model_input_names=["input_ids", "attention_mask"],
        **dict(zip(names, specials, strict=True)),
    )


def wordpiece():
    backend = Tokenizer(models.BPE())
    backend.normalizer = normalizers.BertNormalizer()
    backend.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    found = (backend.pre_tokenizer.pre_tokenize_str(s.lower()) for s in SENTENCES)
    words = sorted({word for pieces in found for word, _ in pieces})
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words]
    return hf.BertTokenizer(vocab={token: index for index, token in enumerate(tokens)})


def bart():
    """With dropout and bart-base's generation defaults, none of which may reach a rollout."""
    tokenizer = bpe()
    config = hf.BartConfig(
        vocab_size=len(tokenizer),
        d_model=32,
        encoder_layers=1,
        decoder_layers=2,
        encoder_attention_heads=2,
        decoder_attention_heads=2,
        encoder_ffn_dim=32,
        decoder_ffn_dim=32,
        max_position_embeddings=130,
        dropout=0.3,
        init_std=0.2,
    )
    model = hf.BartForConditionalGeneration(config)
    model.final_logits_bias[0, tokenizer.eos_token_id] = 4.5
    model.generation_config.update(num_beams=4, no_repeat_ngram_size=3, forced_bos_token_id=0)
    return model, tokenizer


def t5():
    tokenizer = bpe("$A </s>")
    config = hf.T5Config(
        vocab_size=len(tokenizer),
        d_model=16,
        d_kv=8,
        d_ff=32,
        num_layers=2,
        num_heads=2,
        pad_token_id=1,
        eos_token_id=2,
        decoder_start_token_id=1,
    )
    return hf.T5ForConditionalGeneration(config), tokenizer


def roberta():
    tokenizer = bpe()
    config = hf.RobertaConfig(vocab_size=len(tokenizer), **ENCODER)
    return hf.RobertaForSequenceClassification(config), tokenizer


def deberta():
    tokenizer = bpe()
    config = hf.DebertaConfig(vocab_size=len(tokenizer), pad_token_id=1, **ENCODER)
    return hf.DebertaForSequenceClassification(config), tokenizer


def judge():
    """Laid out as DeBERTa-v3, with a head that gives each token one logit."""
    tokenizer = bpe()
    config = hf.DebertaV2Config(
        vocab_size=len(tokenizer),
        pad_token_id=1,
        num_labels=1,
        relative_attention=True,
        share_att_key=True,
        position_biased_input=False,
        position_buckets=32,
        pos_att_type=["p2c", "c2p"],
        norm_rel_ebd="layer_norm",
        **ENCODER | {"max_position_embeddings": 258},
    )
    model = hf.DebertaV2ForTokenClassification(config)
    model.classifier.bias.data -= 8  # It lets most edits through, so that systems still edit.
    return model, tokenizer


def nli():
    tokenizer = bpe()
    labels = dict(enumerate(("contradiction", "neutral", "entailment")))
    config = hf.RobertaConfig(vocab_size=len(tokenizer), id2label=labels, **ENCODER)
    return hf.RobertaForSequenceClassification(config), tokenizer


def bert():
    tokenizer = wordpiece()
    return hf.BertForMaskedLM(hf.BertConfig(vocab_size=len(tokenizer), **ENCODER)), tokenizer


def mpnet():
    tokenizer = bpe()
    tokenizer.model_max_length = 128
    return hf.MPNetModel(hf.MPNetConfig(vocab_size=len(tokenizer), **ENCODER)), tokenizer


def gpt2():
    tokenizer = bpe("$A")
    config = hf.GPT2Config(
        vocab_size=len(tokenizer), n_embd=16, n_layer=1, n_head=2, bos_token_id=0, eos_token_id=2
    )
    return hf.GPT2LMHeadModel(config), tokenizer


def llama():
    """It has a chat format, whose turns end in a mark of their own."""
    tokenizer = bpe("$A")
    tokenizer.add_tokens(["<end>"], special_tokens=True)
    tokenizer.chat_template = (
        "{% for turn in messages %}<s>{{ turn.content }}<end>{% endfor %}"
        "{% if add_generation_prompt %}<s>{% endif %}"
    )
    config = hf.LlamaConfig(
        vocab_size=len(tokenizer),
        hidden_size=16,
        intermediate_size=32,
        num_hidden_layers=2,
        num_attention_heads=2,
        num_key_value_heads=1,
        initializer_range=0.2,
    )
    return hf.LlamaForCausalLM(config), tokenizer


def save_all(root):
    folders = {}
    for build in (bart, t5, roberta, deberta, judge, nli, bert, mpnet, gpt2, llama):
        torch.manual_seed(0)
        folders[build.__name__] = str(root / f"tiny {build.__name__}")
        for part in build():
            part.save_pretrained(folders[build.__name__])
    return folders
