import json
from pathlib import Path

import pytest

import grs_rl
from grs_rl.config.hardware import Hardware
from grs_rl.datasets.selection import select
from grs_rl.scoring.store import ModelStore
from tests.tiny import SAMPLE, SENTENCES, SHORTENED

EASY = [f"We {verb} {n}." for verb in ("go", "sit", "run", "eat") for n in range(8)]
QUICK = {"precision": "fp32", "lora.skip_layers": 0, "batch_size": 16, "micro_batch_size": 16}
QUICK |= {"steps": 60, "optimizer": {"learning_rate": 0.007, "warmup_steps": 0}}


def logged(run):
    return [json.loads(line) for line in Path(run, "metrics.jsonl").read_text().splitlines()]


def labelled(write, positive, negative):
    rows = [f'"{t}";{positive}' for t in EASY] + [f'"{t}";{negative}' for t in SENTENCES]
    return write(f"{positive}.csv", "\ufeffMy data\r\n\r\nText;Label\r\n" + "\r\n".join(rows))


def test_classifiers_learn_and_share_one_base_model(tiny, write):
    runs = []
    for recipe, labels in (("simplicity", ("simple", "complex")), ("acceptability", (0, 1))):
        own = {"model": tiny.roberta, "data.input": labelled(write, *labels)}
        runs.append(str(grs_rl.train(recipe, recipe, overrides=QUICK | own)))
        assert logged(recipe)[-1]["validation/accuracy"] == 1
    store = ModelStore(Hardware(precision="fp32"))
    simple, opposite = (store.classifier(run, 1) for run in runs)
    assert simple._backbone is opposite._backbone
    for classifier, expected in ((simple, [1, 0]), (opposite, [0, 1]), (simple, [1, 0])):
        assert classifier([EASY[0], SENTENCES[0]]) == pytest.approx(expected, abs=0.2)


def test_from_a_raw_corpus_to_a_masked_lm(cli, tiny, write):
    sides = {"data.simple": write("easy.txt", "\n".join(EASY)), "data.complex": SAMPLE}
    grs_rl.train("simplicity", "judge", overrides=QUICK | sides | {"model": tiny.roberta})
    corpus = write("raw.txt", f"{SENTENCES[0]} {EASY[0]}\n\n{EASY[9]} {SENTENCES[4]}")
    assert cli("select", "-i", corpus, "-o", "kept.txt", "--classifier", "judge").status == 0
    assert Path("kept.txt").read_text().splitlines() == [EASY[0], EASY[9]]
    own = {"model": tiny.bert, "data.input": "kept.txt"}
    losses = [line["loss"] for line in logged(grs_rl.train("mlm", "mlm", overrides=QUICK | own))]
    assert losses[-1] < 0.7 * losses[0]


def test_selecting_nothing_is_an_error():
    with pytest.raises(grs_rl.UsageError, match="none of 2 sentences"):
        list(select(["a", "b"], lambda texts: [0.2] * len(texts)))


def test_the_paraphraser_learns_the_users_pairs(parrot):
    simplify = grs_rl.load(parrot, overrides={"safety_net": False})
    assert [result.text for result in simplify(SENTENCES[:2])] == [SENTENCES[0], SHORTENED]
