import json

import pytest

import grs_rl
from grs_rl.config.recipes import SourceData
from grs_rl.data.benchmarks import load_test_set
from grs_rl.datasets import samples

HARD, EASY = "He did n't procure it -LRB- yet -RRB- .", "He did n't buy it ."
ZHANG = "V0V4_V1V4_V2V4_V3V4_V0V3_V0V2_V1V3.aner.ori."


@pytest.fixture(params=["zhang-lapata", "newsela-auto", "aligned-sents"])
def layout(request, write, monkeypatch, tmp_path):
    monkeypatch.setenv("GRS_RL_DATA", str(tmp_path))
    splits = {
        "train": [("Ann wept .", "Ann cried ."), (HARD, "He lacks it .")],
        "valid": [("Bo dined .", "Bo ate .")],
        "test": [(HARD, EASY)],
    }
    if request.param == "aligned-sents":
        rows = [
            f"DOC{n}\tV0\tV4\t{a}\t{b}"
            for n, pairs in enumerate(splits.values(), 8)
            for a, b in pairs
        ]
        rows += ["DOC10\tV0\tV1\tToo close .\tToo near .", "DOC10\tV0\tV4\t\tEmpty ."]
        write("newsela/newsela_articles_20150302.aligned.sents.txt", "\r\n".join(rows))
    else:
        prefix = ZHANG if request.param == "zhang-lapata" else "newsela/ACL2020/"
        for split, pairs in splits.items():
            for suffix, side in zip(("src", "dst"), zip(*pairs, strict=True), strict=True):
                write(f"{prefix}{split}.{suffix}", "\n".join(side))
    return request.param


def test_each_layout_is_read_named_and_detokenised(layout):
    data = load_test_set("newsela")
    assert data.name == f"newsela/{layout}"
    assert (data.sources, data.references) == (
        ["He didn't procure it (yet)."],
        [["He didn't buy it."]],
    )
    assert load_test_set("newsela_valid").sources == ["Bo dined."]


def test_training_drops_and_counts_test_sentences(layout, caplog):
    caplog.set_level("INFO", "grs_rl")
    assert samples.sources(SourceData(corpus="newsela"), seed=0) == ["Ann wept."]
    assert "dropped 1 training sentences that are in newsela" in caplog.text


def test_a_nested_copy_is_found_and_fully_detokenised(cli, refused, write):
    evaluate = ("evaluate", "--test-set", "newsela", "--data-dir", "data", "--json", "--outputs")
    outputs = write("out.txt", "We're gonna eat 1/2 of it.")
    for suffix in ("src", "dst"):
        write(
            f"data/newsela-auto/newsela-auto/ACL2020/test.{suffix}",
            r"We 're gon na eat 1\/2 of it .",
        )
    assert json.loads(cli(*evaluate, outputs).out)["copy_rate"] == 1
    write("data/newsela-auto/older/ACL2020/test.src", "It is so .")
    assert "Name one copy with --data-dir" in refused(*evaluate, outputs)


def test_tokenised_outputs_are_scored_as_written_ones_and_as_published(write, monkeypatch):
    hard = "`` We ca n't procure the boys ' 1\\/2 -LRB- yet -RRB- , '' Ann 's son said , for $ 5 ."
    easy = "`` We ca n't buy it , '' Ann 's son said ."
    write("data/ACL2020/test.src", hard)
    write("data/ACL2020/test.dst", easy)
    monkeypatch.setenv("GRS_RL_DATA", "data")
    data = load_test_set("newsela")
    for tokenised, written in ((hard, data.sources), (easy, data.references[0])):
        assert grs_rl.evaluate([tokenised], "newsela") == grs_rl.evaluate(written, "newsela")
    assert grs_rl.evaluate([easy], "newsela")["sari"] == 100
    plain = [text.replace("\\", "") for text in (hard, easy)]
    published = grs_rl.evaluate(plain[:1], sources=plain[:1], references=[plain[1:]])
    assert grs_rl.evaluate(data.sources, "newsela")["sari"] == published["sari"]
