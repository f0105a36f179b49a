"""`data.exclude` reaches every kind of training text."""

import pytest

from tests.tiny import SENTENCES

TESTED = SENTENCES[0]


@pytest.fixture
def train(cli, write, monkeypatch):
    for name in ("orig", *(f"simp.{n}" for n in range(10))):
        write(f"data/asset/asset.test.{name}", TESTED.upper())
    monkeypatch.setenv("GRS_RL_DATA", "data")
    for name in ("wikipedia", "onestop"):
        monkeypatch.setattr(
            f"grs_rl.data.corpora.{name}",
            lambda side, *_, name=name: (
                SENTENCES[:6] if (name, side) == ("wikipedia", "complex") else []
            ),
        )

    def run(recipe, *settings):
        given = ("data.exclude=asset", "lora.skip_layers=0", "batch_size=2", *settings)
        result = cli("train", recipe, "--out", "run", "--steps", 1, *(f"--set={s}" for s in given))
        assert result.status == 0, result.err
        return result.err

    return run


def test_either_side_of_a_paraphrase_pair(train, write, tiny):
    pairs = [(TESTED, "It is so."), ("It is so.", TESTED), SENTENCES[1:3]]
    table = write("pairs.tsv", "".join(f"{a}\t{b}\n" for a, b in pairs))
    data = f"data={{input: {table}, meaning_model: {tiny.bert}, min_meaning: 0, min_ease: -9}}"
    assert "dropped 2 training sentences" in train("paraphraser", f"model={tiny.bart}", data)


def test_rule_sentences_and_cola(train, write, tiny):
    for part in ("train", "dev"):
        write(
            f"data/cola/in_domain_{part}.tsv", f"a\t1\t\t{TESTED}\na\t1\t\tGo.\na\t0\t*\tGo of.\n"
        )
    assert (
        train("acceptability", f"model={tiny.roberta}").count("dropped 1 training sentences") == 3
    )


def test_the_masked_lms_corpus(train, tiny, monkeypatch):
    monkeypatch.setattr("grs_rl.training.launch.select", lambda pool, _: pool)
    said = train("mlm", f"model={tiny.bert}", f"data.classifier={tiny.roberta}")
    assert "dropped 1 training sentences" in said


def test_ppo_drops_the_sentences_that_it_validates_on(train, write, tiny):
    own = write("own.txt", "\n".join(SENTENCES[:3]))
    settings = (f"model={tiny.bart}", f"data.input={own}", "reward=faithful", "data.exclude=null")
    assert "dropped 1 training sentences" in train("ppo", *settings, "validation.test_set=asset")
