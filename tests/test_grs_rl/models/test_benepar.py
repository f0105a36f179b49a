"""benepar's real loading and parsing path, on a tiny T5 parser saved in its release format."""

import pytest
import torch
import transformers as hf

from grs_rl import UsageError
from grs_rl.models.parsers import _special_tokens_method, load_benepar
from search.loop import UnsupportedTextError
from search.parsing import SpacyParser, constituency_phrases

benepar = pytest.importorskip("benepar")

WORDS = ["The", "old", "mill", "closed", "in", "May"]


@pytest.fixture(scope="module")
def parser(tmp_path_factory):
    from benepar.nkutil import HParams
    from benepar.parse_chart import ChartParser

    folder = tmp_path_factory.mktemp("benepar")
    pieces = ["<pad>", "</s>", "<unk>", "▁", ".", *(f"▁{word}" for word in WORDS)]
    hf.T5Tokenizer(vocab=[(piece, 0.0) for piece in pieces], extra_ids=0).save_pretrained(folder)
    config = hf.T5Config(
        vocab_size=len(pieces), d_model=8, d_kv=4, d_ff=8, num_layers=1, num_heads=2
    )
    config.save_pretrained(folder)
    settings = HParams(
        d_model=8,
        d_label_hidden=8,
        use_chars_lstm=False,
        use_pretrained=True,
        use_encoder=False,
        predict_tags=False,
        force_root_constituent=True,
    )
    torch.manual_seed(0)
    with _special_tokens_method():
        model = ChartParser(None, {"": 0, "NP": 1}, None, settings, str(folder))
    model.f_label[-1].bias.data += 5  # Every span is worth a label.
    config.benepar = model.config
    config.save_pretrained(folder)
    torch.save(model.state_dict(), folder / "benepar_model.bin")
    return SpacyParser(load_benepar(str(folder), "en_core_web_md"), constituency_phrases)


def test_words_line_up_with_their_tokens(parser):
    retokenizer = parser.nlp.get_pipe("benepar")._parser.retokenizer
    assert (retokenizer.start_token_idx, retokenizer.stop_token_idx) == (0, -1)
    assert not hasattr(hf.PreTrainedTokenizerBase, "build_inputs_with_special_tokens")


def test_constituents_become_phrases_and_spacy_keeps_its_tags(parser):
    [parse] = parser(["The old mill closed in May."])
    phrases = {parse.text[start:end] for start, end in parse.phrases}
    assert phrases > set(WORDS)
    assert [word.tag for word in parse.words] == ["DT", "JJ", "NN", "VBD", "IN", "NNP", "."]


def test_a_text_that_benepar_refuses_is_named(parser):
    parser.nlp.get_pipe("benepar")._parser.retokenizer.tokenizer.model_max_length = 20
    long = "The " + "old " * 40 + "mill closed."
    with pytest.raises(UnsupportedTextError) as caught:
        parser(["The mill closed.", long])
    assert caught.value.text == long


def test_a_missing_model_names_its_command():
    with pytest.raises(UsageError, match=r"benepar\.download\('nope'\)"):
        load_benepar("nope", "en_core_web_md")
