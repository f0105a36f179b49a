import json
import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import grs_rl
from grs_rl.comparison import entries
from grs_rl.comparison.results import human_row
from grs_rl.comparison.scorers import Scorers
from grs_rl.comparison.statistics import interval, paired_p_value
from grs_rl.comparison.table import as_latex
from grs_rl.data.benchmarks import load_test_set
from grs_rl.models.judge import EditJudge
from grs_rl.storage.memo import remembered
from tests.tiny import SENTENCES, SHORTENED


@pytest.fixture
def data(write):
    sources = write("sources.txt", "\n".join(SENTENCES[:2]))
    return ("--sources", sources, "--refs", write("refs.txt", f"They waited.\n{SHORTENED}"))


def results(folder="out"):
    return {
        row["name"]: row for row in json.loads(Path(folder, "results.json").read_text())["systems"]
    }


def test_statistics():
    assert interval(np.arange(1001.0)) == [25, 975]
    samples = np.arange(99.0)
    assert paired_p_value(samples, samples) == 1
    assert paired_p_value(samples + 0.1, samples) == paired_p_value(samples, samples + 0.1) == 0.02


def test_latex_escapes_names():
    assert r"a\_b \& 5\% \textbackslash{}x & 1 $\pm$ 2 \\" in as_latex(
        [["h", "i"], [r"a_b & 5% \x", "1 ± 2"]]
    )


def test_the_human_row_has_the_published_score(corpora):
    metrics = human_row(load_test_set("asset"), Scorers()).metrics
    assert [metrics[key] for key in ("sari", "add", "keep", "delete")] == pytest.approx(
        [44.887, 10.173, 58.761, 65.728], abs=0.01
    )


def test_files_systems_and_judges(cli, data, parrot, write):
    write("mine.py", "def short(sources, texts):\n    return [len(t) < 60 for t in texts]\n")
    reward = write("r.yaml", "experts: {short: {kind: function, function: mine:short}}")
    printed = cli(
        "compare",
        "refs.txt",
        parrot,
        *data,
        "--reward",
        reward,
        "--out",
        "out",
        "--set",
        "safety_net=false",
    ).out
    rows = results()
    assert list(rows) == ["identity", "refs", "run", "human references"]
    assert [rows[name]["reward/short"] for name in rows] == [0, 1, 0.5, 1]
    assert rows["run"]["copy_rate"] == 0.5
    assert rows["refs"]["p_values"]["identity"] < 0.01
    assert f"{rows['refs']['sari']:.2f}" in printed
    assert Path("out/outputs/run.txt").read_text().splitlines() == [SENTENCES[0], SHORTENED]
    assert re.findall('<img alt="(.*?)"', Path("out/report.html").read_text()) == [
        "Quality against cost",
        "Learning curve: loss",
    ]


def test_the_judges_share_of_faithful_outputs(cli, data, tiny, monkeypatch):
    def doubts_waiting(_, revisions):
        risks = [0.9 if "They waited" in each.text else 0.0 for each in revisions]
        return [
            each.keeping(replace(edit, risk=risk) for edit in each.edits)
            for each, risk in zip(revisions, risks, strict=True)
        ]

    monkeypatch.setattr(EditJudge, "__call__", doubts_waiting)
    printed = cli("compare", "refs.txt", *data, "--faithfulness", "--out", "out").out
    assert [results()[name]["faithful"] for name in ("identity", "refs")] == [1, 0.5]
    assert "Faithful %" in printed


def test_a_rerun_loads_nothing_until_a_setting_changes(cli, data, parrot, monkeypatch):
    command = ("compare", parrot, *data, "--out", "out")
    first = cli(*command).out
    monkeypatch.setattr(entries, "build_system", lambda _: 1 / 0)
    assert cli(*command).out == first
    with pytest.raises(ZeroDivisionError):
        cli(*command, "--set", "beams=2")


def test_an_interrupted_job_keeps_its_finished_chunks(tmp_path):
    keys, path, sizes = [(str(n),) for n in range(100)], tmp_path / "memo.jsonl", []

    def compute(chunk):
        sizes.append(len(chunk))
        if len(sizes) == 2:
            raise KeyboardInterrupt
        return [int(key) for (key,) in chunk]

    with pytest.raises(KeyboardInterrupt):
        remembered(path, keys, lambda: compute)
    path.write_text(path.read_text() + '\n[[["64"], 2')
    assert (
        remembered(path, keys, lambda: compute) == remembered(path, keys, None) == list(range(100))
    )
    assert sizes == [64, 36, 36]


def test_runs_that_differ_only_in_seed_are_grouped(cli, data, ppo_config):
    for name, settings in {"a": {"seed": 1}, "b": {"seed": 2}, "c": {"batch_size": 2}}.items():
        grs_rl.train(ppo_config, name, overrides={"steps": 1} | settings)
    cli("compare", "a", "b", "c", *data, "--out", "out")
    rows = results()
    seconds = [rows[name]["seconds"] for name in "ab"]
    assert rows["a (2 seeds)"]["seconds"] == pytest.approx(np.mean(seconds))
    assert rows["a (2 seeds)"]["standard_deviations"]["seconds"] == pytest.approx(
        np.std(seconds, ddof=1)
    )


def test_a_sweep(cli, data, parrot):
    cli("sweep", parrot, "safety_net", "false", "true", *data, "--out", "out")
    rows = results()
    assert rows["safety_net=false"]["sari"] != rows["safety_net=true"]["sari"]
    assert sorted(path.stem for path in Path("out").glob("*.svg")) == [
        "cost",
        "sweep",
        *(f"sweep-{name}" for name in ("fkgl", "length", "sari")),
    ]
