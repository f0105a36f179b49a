"""A user's metrics, the choice of the ranking column, and the Python call."""

import json
import logging
from pathlib import Path

import pytest

import grs_rl
from grs_rl.data.benchmarks import TestSet
from grs_rl.evaluation.metrics import Evaluator
from tests.tiny import SENTENCES

SOURCES = SENTENCES[:30]
REFERENCES = [[" ".join(s.split()[:size]) + "." for s in SOURCES] for size in (6, 9)]
OUTPUTS = {
    "short": [" ".join(s.split()[:3]) + "." for s in SOURCES],
    "close": [" ".join(s.split()[:7]) + "." for s in SOURCES],
}
GIVEN = {"outputs": OUTPUTS, "sources": SOURCES, "references": REFERENCES}
COMPARE = ("compare", "short.txt", "close.txt", "--sources", "in.txt", "--out", "out")
OWN = """
def gap(sources, outputs, references):
    return [len(o.split()) - len(own[-1].split()) for o, own in zip(outputs, references)]
def two(sources, outputs): ...
def corpus(sources, outputs, references): return 1.0
def length(sources, outputs, references): ...
"""


@pytest.fixture(autouse=True)
def files(write):
    for name, texts in {"in": SOURCES, "a": REFERENCES[0], "b": REFERENCES[1], **OUTPUTS}.items():
        write(f"{name}.txt", "\n".join(texts))
    write("own.py", OWN)


def by_name(records):
    return {record["name"]: record for record in records}


def test_records_are_those_of_the_command(cli):
    before = set(Path().iterdir())
    records = grs_rl.compare(["short.txt"], **GIVEN | {"outputs": {"close": OUTPUTS["close"]}})
    assert set(Path().iterdir()) == before
    cli(*COMPARE, "--refs", "a.txt", "b.txt")
    assert records == json.loads(Path("out/results.json").read_text())["systems"]
    assert [record.get("rank") for record in records] == [3, 2, 1, None]


def test_a_function_gets_each_sentences_references_and_the_same_tests():
    calls = []

    def size(sources, outputs, references):
        calls.append((sources, outputs, references))
        return [len(output.split()) for output in outputs]

    rows = by_name(grs_rl.compare(metrics=[size], rank_by="length", **GIVEN))
    assert calls[2] == (SOURCES, OUTPUTS["short"], list(map(list, zip(*REFERENCES, strict=True))))
    assert calls[-1] == (SOURCES, REFERENCES[0], [[text] for text in REFERENCES[1]])
    assert (rows["short"]["size"], rows["short"]["size_interval"]) == (3, [3, 3])
    assert rows["identity"]["size_interval"] == rows["identity"]["length_interval"]
    assert rows["short"]["size_p_values"] == rows["short"]["p_values"]
    assert rows["short"]["p_values"] == {"identity": 2 / 2001, "close": 2 / 2001}


def test_a_reward_and_a_metric_from_a_notebook_reach_the_table():
    rows = grs_rl.compare(
        out="out",
        outputs=OUTPUTS,
        sources=SOURCES,
        reward=lambda sources, texts: [1 / len(text.split()) for text in texts],
        metrics={"my_gain": lambda sources, texts, references: [-1 - len(r) for r in references]},
        columns=["reward", "my_gain", "my_gain_interval"],
        limit=5,
    )
    assert by_name(rows)["short"]["rank"] == 1
    assert r"short & 0.333 & -1.000 & -1.000 to -1.000 \\" in Path("out/table.tex").read_text()


@pytest.mark.parametrize(
    ("column", "opening"),
    [
        ("FKGL", "short has the lowest FKGL"),
        ("fkgl:highest", "identity has the highest FKGL"),
        ("Words", "short has the lowest length, 3.00."),
        ("bleu", "close has the highest BLEU"),
        ("keep", "close has the highest SARI for keep"),
        ("copies", "short and close tie for the lowest copy rate, 0.00%."),
        ("gap", "identity has the highest gap"),
        ("gap:lowest", "short has the lowest gap"),
        ("seconds", "No winner: fewer than two rows have seconds."),
    ],
)
def test_any_column_ranks(cli, column, opening):
    more = ("--refs", "a.txt", "b.txt", "--metrics", "own.py:gap", "--rank-by", column)
    assert cli(*COMPARE, *more).status == 0
    results = json.loads(Path("out/results.json").read_text())
    assert results["verdict"].startswith(opening)
    assert "close has the highest SARI," in results["verdict"]


@pytest.mark.parametrize("key", ["bleu", "fkgl", "add", "delete", "split_rate"])
def test_a_resample_of_one_repeated_sentence_has_the_tables_score(key):
    given = {"sources": SOURCES[:1] * 3, "references": [own[:1] * 3 for own in REFERENCES]}
    output = OUTPUTS["close"][0] + " Absolutely nothing happened."
    row = grs_rl.compare(outputs={"mine": [output] * 3}, rank_by=key, **given)[1]
    assert row[f"{key}_interval"] == pytest.approx([row[key]] * 2)


def test_bleus_counts_add_up_to_the_corpus_score():
    evaluator = Evaluator(TestSet("own", SOURCES, [REFERENCES[0], ["", *REFERENCES[1][1:]]]))
    counts, score = evaluator.counted("bleu", OUTPUTS["close"])
    assert score(*map(sum, zip(*counts, strict=True))) == evaluator(OUTPUTS["close"])["bleu"]


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ("--metrics bertscor", "unknown metric 'bertscor'; did you mean 'bertscore'?"),
        ("--metrics not_installed:score", "cannot import 'not_installed:score'"),
        ("--metrics own.py:two", "the metric two must take sources, outputs and references"),
        ("--metrics own.py:corpus", "the metric corpus must return one finite number for each"),
        ("--metrics own.py:length", "'length' is the name of another column; rename"),
        ("--rank-by lens", "unknown column to rank by 'lens'"),
        ("--rank-by sari", "unknown column to rank by 'sari'"),
        ("--rank-by fkgl:up", "--rank-by takes fkgl, fkgl:lowest or fkgl:highest"),
    ],
)
def test_mistakes_are_refused_before_any_work(refused, more, message):
    assert message in refused(*COMPARE, *more.split())
    assert not Path("out").exists()


def test_mistakes_in_python():
    with pytest.raises(grs_rl.UsageError, match="mine has 1 outputs for 30 sources"):
        grs_rl.compare(outputs={"mine": ["One."]}, sources=SOURCES)
    with pytest.raises(grs_rl.UsageError, match="another row is called 'short'"):
        grs_rl.compare(["short.txt"], **GIVEN)
    with pytest.raises(grs_rl.UsageError, match="give either a test set"):
        grs_rl.compare(["short.txt"])
    with pytest.raises(TypeError, match="each a list"):
        grs_rl.compare("muss", test_set="asset")
    with pytest.raises(TypeError, match="give texts as outputs="):
        grs_rl.compare(OUTPUTS, sources=SOURCES)


def test_a_training_sweep_ranks_by_a_logged_column(cli, ppo_config, logged_runs):
    logged_runs.lines = lambda recipe: [{"reward": recipe.batch_size, "kl": recipe.batch_size}]
    printed = cli("sweep", ppo_config, "batch_size", 2, 3, "--rank-by", "kl", "--out", "out").out
    assert "batch_size=2 has the lowest KL, 2.000." in printed


def test_a_test_column_names_its_measure_and_a_column_has_one_number_of_decimals(cli):
    more = ("--refs", "a.txt", "b.txt", "--metrics", "own.py:gap", "--rank-by", "gap")
    cli(*COMPARE, *more, "--columns", "gap", "interval", "p", "sari_p")
    header, _, *body = Path("out/table.tex").read_text().splitlines()[2:-2]
    assert header == r"System & gap & gap interval & gap p & SARI p \\"
    assert body[-1].startswith("human references")
    assert {len(line.split(" & ")[1].partition(".")[2]) for line in body} == {3}


def test_a_metric_can_say_that_lower_is_better(cli, write):
    write("own.py", OWN + "gap.lower_is_better = True\n")
    more = (*COMPARE, "--refs", "a.txt", "b.txt", "--metrics", "own.py:gap")
    verdict = cli(*more).out.splitlines()[-2:]
    assert verdict[0].startswith("close has the highest SARI")
    assert verdict[1].startswith("short has the lowest gap")
    assert "identity has the highest gap" in cli(*more, "--rank-by", "gap:highest").out


def test_a_notebook_sees_cautions_and_credit_unless_it_sets_a_level(write, monkeypatch, capsys):
    for file in ("orig", *(f"simp.{n}" for n in range(10))):
        write(f"data/asset/asset.test.{file}", "\n".join(SOURCES))
    write("data/published_outputs/access.txt", "\n".join(OUTPUTS["close"]))
    monkeypatch.setenv("GRS_RL_DATA", "data")
    logger = logging.getLogger("grs_rl")
    logger.propagate = False  # As if pytest had no handlers.
    grs_rl.compare(["access"], test_set="asset", limit=5)
    credit, caution = capsys.readouterr().err.splitlines()[-2:]
    assert credit.startswith("access is the released output of")
    assert caution.startswith("5 sentences are too few")
    assert (logger.level, logger.handlers) == (logging.NOTSET, [])
    logger.setLevel(logging.ERROR)
    grs_rl.compare(["access"], test_set="asset", limit=5)
    assert capsys.readouterr().err == ""
