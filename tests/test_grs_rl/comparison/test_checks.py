"""A mistake gets one line that names it and its system, before anything has run."""

import json
import shlex
from pathlib import Path

import pytest

from grs_rl.systems.result import Result

DATA = ("--sources", "in.txt", "--out", "out")
FUNCTION = "reward.experts.own.function"


@pytest.fixture(autouse=True)
def files(write):
    write("in.txt", "We commence.\n")
    write("mine.py", "def short(a, b):\n    return [1 / len(text) for text in b]\n")
    write("own.yaml", "experts: {own: {kind: function, function: 'mine.py:short'}}")
    write("gone.yaml", "function: mine.py:gone")
    for name in ("cut", "cut2"):
        write(f"{name}.yaml", "extends: grs-dl\nreward: own.yaml")


@pytest.mark.parametrize(
    ("command", "line"),
    [
        (
            f"compare cut.yaml cut2.yaml --set cut2:{FUNCTION}=mine.py:gone",
            "cut2: mine.py has no function 'gone'",
        ),
        (
            f"compare cut.yaml --set {FUNCTION}=nowhere:short",
            "cut: cannot import 'nowhere:short': No module named 'nowhere'",
        ),
        ("compare cut.yaml --reward gone.yaml", "the reward gone.yaml: mine.py has no function"),
        ("compare grs --set grs_steps=2", "grs: unknown key 'grs_steps'"),
        ("compare cut.yaml --set glossary=gone.csv", "cut: gone.csv"),
        ("compare cut.yaml in.txt --set in:beams=2", "in.txt: no system is run here"),
        ("compare cut.yaml --columns FKGL wrods", "unknown column 'wrods'"),
        ("compare cut.yaml --columns sari", "unknown column 'sari'"),
        ("compare cut.yaml --reward own.yaml --columns reward/onw", "did you mean 'reward/own'?"),
        (
            f"sweep cut.yaml {FUNCTION} mine.py:short mine.py:gone",
            "cut.yaml, function=mine.py:gone: mine.py has no function 'gone'",
        ),
        ("sweep grs max_step 1 2", "grs: unknown key 'max_step'"),
        ("sweep grs max_steps 1 2 --set polcy:beams=2", "grs: unknown row 'polcy'"),
        ("sweep pop steps 1 2", "unknown system or recipe 'pop'; did you mean 'ppo'?"),
        ("sweep grs max_steps 1 --seeds 2", "grs is a system, and --seeds is for a recipe"),
        ("sweep cut.yaml max_steps 1 --steps 2", "cut.yaml is a system, and --steps is for a"),
        ("sweep policy beams 1 -i in.txt", "a recipe, which --seeds or --steps asks for"),
        ("sweep policy ppo.clip 0.1", "policy: unknown key 'ppo'"),
        ("sweep policy beams 1 --seeds 2", "policy, beams=1: unknown key 'beams'"),
        ("sweep simplicity batch_size 1", "simplicity trains no simplifier"),
    ],
)
def test_mistakes(refused, rewriting, command, line):
    rewriting(lambda *_: pytest.fail("a system ran"))
    assert line in refused(*shlex.split(command), *DATA)
    assert not Path("out").exists()


def test_the_latex_table_has_the_chosen_columns(cli, rewriting):
    rewriting(lambda _, source: Result(source, "We go on."))
    result = cli(
        "compare", "cut.yaml", *DATA, "--columns", "Net,words", "copy_rate", "edits/remove"
    )
    assert Path("out/table.tex").read_text().splitlines()[2:6] == [
        r"System & Net & Words & Copies \% \\",
        r"\midrule",
        r"identity & - & 2.00 & 100.00 \\",
        r"cut & none & 3.00 & 0.00 \\",
    ]
    assert "no row has edits/remove" in result.err
    assert "FKGL" in result.out


def test_a_glossary_is_applied_shown_and_read_again_when_it_changes(cli, write):
    for word in ("start", "begin"):
        write("terms.csv", f"term,replacement\ncommence,{word}\n")
        result = cli("compare", "identity", *DATA, "--set", "identity:glossary=terms.csv")
        assert Path("out/outputs/identity_with_a_glossary.txt").read_text() == f"We {word}.\n"
    assert [line.split()[-1] for line in result.out.splitlines()[1:4]] == [
        "Glossary",
        "-",
        "terms.csv",
    ]
    assert json.loads(Path("out/results.json").read_text())["systems"][1]["glossary"] == "terms.csv"
