import pickle

import numpy as np
import pytest
import transformers as hf
from sentence_transformers import SentenceTransformer

import grs_rl
from grs_rl.config.hardware import Hardware
from grs_rl.engine.classifier import EngineClassifier
from grs_rl.engine.encoder import EngineEncoder
from grs_rl.errors import UsageError
from grs_rl.models.classifier import Classifier
from grs_rl.models.encoder import SentenceEncoder
from grs_rl.scoring.store import ModelStore
from tests.tiny import ENCODER, SENTENCES, bpe

TEXTS = [*SENTENCES[:12], "A literal </s> or [SEP] stays text.", "", "word " * 300]


@pytest.fixture
def stores():
    return [ModelStore(Hardware(device="cpu", precision=name)) for name in ("auto", "fp32")]


def test_unrounded_it_classifies_and_attends_as_torch_does(tiny, unrounded, stores):
    engine, torchs = (store.classifier(tiny.roberta, 1) for store in stores)
    assert (type(engine), type(torchs)) == (EngineClassifier, Classifier)
    assert np.std(torchs(TEXTS)) > 0.01
    assert engine(TEXTS) == pytest.approx(torchs(TEXTS), abs=2e-3)
    for layer in (1, 3):
        found, expected = (np.concatenate(c.attention(TEXTS, layer)) for c in (engine, torchs))
        assert found == pytest.approx(expected, abs=5e-3)


def test_unrounded_it_reads_pairs_and_names_labels(tiny, unrounded, stores):
    pairs = list(zip(TEXTS, reversed(TEXTS[:-2]), strict=False))
    engine, torchs = (store.classifier(tiny.nli, "ENTAILMENT") for store in stores)
    assert engine(pairs) == pytest.approx(torchs(pairs), abs=2e-3)
    with pytest.raises(UsageError, match="entailment"):
        stores[0].classifier(tiny.nli, "true")


def test_unrounded_it_encodes_as_torch_does(tiny, unrounded, stores):
    engine, torchs = (store.encoder(tiny.mpnet) for store in stores)
    assert (type(engine._compute), type(torchs._compute)) == (EngineEncoder, SentenceEncoder)
    for found, expected in zip(engine(TEXTS), torchs(TEXTS), strict=True):
        assert found == pytest.approx(expected, abs=2e-3)


def test_an_encoder_that_pools_otherwise_is_left_to_torch(tiny, stores):
    model = SentenceTransformer(tiny.mpnet)
    model[1] = type(model[1])(16, pooling_mode="cls")
    model.save("by cls")
    assert type(stores[0].encoder("./by cls")._compute) is SentenceEncoder


def test_a_model_with_few_positions_is_converted(stores):
    hf.set_seed(0)
    config = hf.RobertaConfig(vocab_size=500, **ENCODER | {"max_position_embeddings": 12})
    for part in (hf.RobertaForSequenceClassification(config), bpe()):
        part.save_pretrained("short")
    engine, torchs = (store.classifier("./short", 1) for store in stores)
    assert type(engine) is EngineClassifier
    assert engine(TEXTS) == pytest.approx(torchs(TEXTS), abs=0.1)


def test_they_can_go_to_another_process(tiny, stores):
    classifier, encoder = stores[0].classifier(tiny.roberta, 1), stores[0].encoder(tiny.mpnet)
    copies = pickle.loads(pickle.dumps((classifier, encoder)))
    assert copies[0](TEXTS) == classifier(TEXTS)
    assert (copies[1](TEXTS)[0] == encoder(TEXTS)[0]).all()


def test_a_reward_that_is_reported_is_not_rounded(tiny, stores, write):
    config = write("r.yaml", f"experts: {{simple: {{kind: simplicity, model: '{tiny.roberta}'}}}}")
    found = [score.total for score in grs_rl.load_reward(config)(TEXTS[:4], TEXTS[:4])]
    rough, exact = (store.classifier(tiny.roberta, 1)(TEXTS[:4]) for store in stores)
    assert found == pytest.approx(exact, abs=1e-6)
    assert found != pytest.approx(rough, abs=1e-4)
