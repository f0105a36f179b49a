"""BERTScore and LENS on a tiny stand-in, against what their authors' packages give for it.

The expected values are from bert-score 0.3.13 and lens-metric 0.2.0, under transformers 4.44.
"""

import json
import os
from pathlib import Path

import pytest
import torch
import transformers as hf
import yaml
from tokenizers.pre_tokenizers import ByteLevel

import grs_rl
from grs_rl.comparison.metrics import bertscore

SOURCES = ["They Purchased the café.", "The old bridge fell down in May.", "It is so."]
OUTPUTS = ["They bought the café.", " The bridge fell. ", ""]
REFERENCES = [["They bought it.", "The bridge fell in May.", "So."], ["We got a café.", "", "Yes."]]
BERTSCORE = {
    "bertscore/precision": [0.75512, 0.96197, -4.93492],
    "bertscore/recall": [0.84776, 0.84056, -4.93451],
    "bertscore": [0.80139, 0.9008, -4.92507],
}
LENS = [24.9884, 14.4097, 23.0129]


def weights(shape, salt):
    """The same in every version of torch."""
    steps = torch.arange(torch.Size(shape).numel(), dtype=torch.float64)
    return (0.4 * torch.sin(steps**2 + salt)).float().reshape(shape)


def save_stand_in(root):
    encoder, lens = root / "encoder", root / "lens"
    tokens = ["<s>", "<pad>", "</s>", "<unk>", "<mask>", *sorted(ByteLevel.alphabet())]
    sizes = {"hidden_size": 8, "num_attention_heads": 2, "intermediate_size": 8}
    config = hf.RobertaConfig(vocab_size=len(tokens), num_hidden_layers=24, **sizes)
    model = hf.RobertaForMaskedLM(config)
    for salt, (name, value) in enumerate(sorted(model.roberta.named_parameters())):
        if "LayerNorm" not in name:
            value.data.copy_(weights(value.shape, salt) / (1 if "embeddings" in name else 2))
    model.save_pretrained(encoder)
    (encoder / "vocab.json").write_text(json.dumps({token: at for at, token in enumerate(tokens)}))
    (encoder / "merges.txt").write_text("#version: 0.2\n")
    (encoder / "tokenizer_config.json").write_text('{"model_max_length": 510}')

    state = {f"encoder.model.{name}": v * 1.1 for name, v in model.roberta.state_dict().items()}
    state |= {f"layerwise_attention.scalar_parameters.{n}": 5 * weights([1], n) for n in range(25)}
    state["layerwise_attention.gamma"] = torch.tensor([1.5])
    for place, shape in {0: (6, 56), 3: (4, 6), 6: (1, 4)}.items():
        state[f"estimator.ff.{place}.weight"] = 2 * weights(shape, place)
        state[f"estimator.ff.{place}.bias"] = weights(shape[:1], place)
    (lens / "checkpoints").mkdir(parents=True)
    saved = {"state_dict": state, "pytorch-lightning_version": "2.0.9"}
    torch.save(saved, lens / "checkpoints" / "model.ckpt")
    settings = {"class_identifier": "regression_metric_multi_ref", "encoder_model": "RoBERTa"}
    settings |= {"pretrained_model": str(encoder), "hidden_sizes": [6, 4], "train_data": "a.csv"}
    (lens / "hparams.yaml").write_text(yaml.safe_dump(settings))


@pytest.fixture
def stand_in(tmp_path):
    save_stand_in(tmp_path)


def scores(metric, at):
    own = [[texts[at]] for texts in REFERENCES]
    given = {"outputs": {"mine": [OUTPUTS[at]]}, "sources": [SOURCES[at]], "references": own}
    return grs_rl.compare(metrics=[metric], **given)[1]


def test_bertscore_equals_its_package(stand_in):
    found = [scores("bertscore=encoder", at) for at in range(3)]
    for key, expected in BERTSCORE.items():
        assert [each[key] for each in found] == pytest.approx(expected, abs=1e-4)


def test_lens_equals_its_package(stand_in):
    found = [scores("lens=lens", at)["lens"] for at in range(3)]
    assert found == pytest.approx(LENS, abs=1e-3)
    settings = Path("lens/hparams.yaml")
    settings.write_text(settings.read_text().replace("a.csv", "null"))
    assert scores("lens=lens", 0)["lens"] == pytest.approx(25.1755, abs=1e-3)


@pytest.fixture
def data(write):
    for name, texts in zip(("in", "mine", "a", "b"), (SOURCES, OUTPUTS, *REFERENCES), strict=True):
        write(f"{name}.txt", "".join(f"{text}\n" for text in texts))
    return ("--sources", "in.txt", "--refs", "a.txt", "b.txt")


def test_they_get_intervals_and_tests_and_are_scored_once(cli, data, stand_in, monkeypatch):
    metrics = ("--metrics", "bertscore=encoder", "LENS=lens")
    columns = ("--columns", "lens", "lens_interval", "bertscore", "bertscore_p")
    command = (
        "compare",
        "mine.txt",
        *data,
        *metrics,
        "--rank-by",
        "LENS",
        *columns,
        "--out",
        "out",
    )
    printed = cli(*command).out
    results = json.loads(Path("out/results.json").read_text())
    assert results["systems"][1]["lens"] == pytest.approx(sum(LENS) / 3, abs=1e-3)
    assert (results["measure"], results["signature"].count("-rescaled")) == ("lens", 2)
    assert r"System & LENS & LENS interval & BERTScore & BERTScore p \\" in (
        Path("out/table.tex").read_text()
    )
    alone = json.loads(cli("evaluate", "--outputs", "mine.txt", *data, *metrics, "--json").out)
    assert alone["bertscore"] == pytest.approx(sum(BERTSCORE["bertscore"]) / 3, abs=1e-4)
    monkeypatch.setattr(bertscore, "BertScore", None)
    assert cli(*command).out == printed


def test_lens_comes_from_the_hub_or_says_what_to_do(cli, refused, data, stand_in, monkeypatch):
    command = ("evaluate", "--outputs", "mine.txt", *data, "--metrics", "lens")
    served = {"davidheineman/lens": Path("lens")}
    monkeypatch.setattr("huggingface_hub.hf_hub_download", lambda a, b, **_: served[a] / b)
    assert f"{sum(LENS) / 3:.3f}" in cli(*command).out
    served.clear()
    assert "download it to a folder, and give --metrics lens=FOLDER" in refused(*command)


class Planted:
    def __reduce__(self):
        return os.mkdir, ("ran",)


def test_weights_that_cannot_be_used(refused, data, stand_in, tiny, write):
    command = ("compare", "mine.txt", *data, "--out", "out", "--metrics")
    assert "is not FacebookAI/roberta-large" in refused(*command, f"bertscore={tiny.roberta}")
    assert "encoder must hold hparams.yaml and" in refused(*command, "lens=encoder")
    assert "lens needs references" in refused(*command[:4], *command[7:], "lens")
    torch.save({"state_dict": Planted()}, "lens/checkpoints/model.ckpt")
    assert "as LENS's weights: it holds more than tensors" in refused(*command, "lens=lens")
    assert not Path("ran").exists()
    write("lens/hparams.yaml", Path("lens/hparams.yaml").read_text() + "pool: max\n")
    assert "only LENS with pool: avg can be run" in refused(*command, "lens=lens")
