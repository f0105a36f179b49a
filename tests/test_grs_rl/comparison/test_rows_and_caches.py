"""Each row is its own, and a stored result is used only while all that made it is the same."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import grs_rl
from tests.tiny import SENTENCES

HOME = Path(grs_rl.__file__).parents[1]
DATA = ("--sources", "in.txt", "--out", "out")


def rows():
    return {row["name"]: row for row in json.loads(Path("out/results.json").read_text())["systems"]}


def test_files_with_like_names_get_distinct_rows(cli, write):
    write("in.txt", "one two three four five\n")
    files = {"a b.txt": "one\n", "a_b.txt": "one two\n", "identity.txt": "one two three\n"}
    assert cli("compare", *(write(*file).name for file in files.items()), *DATA).status == 0
    lengths = {name: row["length"] for name, row in rows().items()}
    assert lengths == {"identity": 5, "a b": 1, "a_b": 2, "identity.txt": 3}
    assert sorted(len(path.read_text().split()) for path in Path("out/outputs").iterdir()) == [
        1,
        2,
        3,
        5,
    ]


def test_a_shortened_output_does_not_replace_its_input(cli, refused, write):
    write("in.txt", "a\nb\n")
    cli("compare", write("mine.txt", "c\nd\n"), *DATA)
    mine = Path("out/outputs/mine.txt")
    assert "would destroy an input" in refused("compare", mine, *DATA, "--limit", 1)
    assert mine.read_text() == "c\nd\n"


@pytest.mark.parametrize("name", ["table.tex", "results.json", "outputs/a.txt", "cache/a.jsonl"])
def test_only_a_folder_that_a_comparison_made_is_written_over(refused, write, name):
    write("in.txt", "a\n")
    mine = write(f"out/{name}", '{"systems": []}')
    assert "holds files that no comparison made" in refused("compare", "identity", *DATA)
    assert [path for path in Path("out").rglob("*") if path.is_file()] == [Path("out", name)]
    assert mine.read_text() == '{"systems": []}'


def test_a_name_is_no_option_to_latex(cli, write):
    write("in.txt", "a\n")
    cli("compare", write("[1em] x.txt", "a"), write("*y.txt", "a"), *DATA)
    names = [line.partition(" & ")[0] for line in Path("out/table.tex").read_text().splitlines()]
    assert names[5:7] == ["{[}1em{]} x", "{*}y"]


def test_a_second_comparison_cannot_write_the_same_folder(cli, write):
    write("in.txt", "a\n")
    second = ["compare", "identity", *DATA]
    code = f"import grs_rl.cli\ndef status(a, b):\n    return [grs_rl.cli.main({second})]\n"
    write("mine.py", code)
    cli("compare", "identity", *DATA, "--reward", write("r.yaml", "function: mine.py:status"))
    assert rows()["identity"]["reward"] == 2


def test_a_module_that_a_reward_imports_is_part_of_it(cli, write, monkeypatch):
    monkeypatch.syspath_prepend(write("in.txt", "a\n").parent)
    write("mine.py", "def value(a, b):\n    from tools import inner\n    return [inner.VALUE]\n")
    write("tools/inner.py", "from .deeper import VALUE\n")
    found = []
    for value in (1, 20):
        write("tools/deeper.py", f"VALUE = {value}\n")
        cli("compare", "identity", *DATA, "--reward", write("r.yaml", "function: mine.py:value"))
        found.append(rows()["identity"]["reward"])
        for name in [name for name in sys.modules if name.partition(".")[0] == "tools"]:
            del sys.modules[name]
    assert found == [1, 20]


def test_our_own_code_is_part_of_a_reward(write):
    for name in ("grs_rl", "rewards", "search", "configs"):
        shutil.copytree(HOME / name, Path("copy", name), ignore=shutil.ignore_patterns("adapters"))
    write("in.txt", "The physician came.\n")
    reward = write("r.yaml", "experts: {length: {kind: length}}")
    command = [sys.executable, "-m", "grs_rl", "compare", "identity", *DATA, "--reward", reward]
    found = {}
    for _ in range(2):
        subprocess.run(command, env=os.environ | {"PYTHONPATH": "copy"}, check=True)
        signature = json.loads(Path("out/results.json").read_text())["signature"]
        found[signature] = rows()["identity"]["reward"]
        with Path("copy/rewards/readability.py").open("a") as code:
            code.write("length = lambda source, candidate: 0\n")
    assert list(found.values()) == [4, 0]


def test_a_models_settings_are_part_of_a_system(cli, write, parrot):
    write("in.txt", SENTENCES[0])
    config = Path(shutil.copytree(f"{parrot}/model", "mine"), "config.json")
    for scaled in (False, True):
        config.write_text(json.dumps(json.loads(config.read_text()) | {"scale_embedding": scaled}))
        cli("compare", "./mine", *DATA, "--set", "safety_net=false")
    assert len(list(Path("out/cache").iterdir())) == 2


def test_rows_show_their_setup_and_one_can_be_set_alone(cli, write, parrot):
    write("in.txt", SENTENCES[0])
    command = (
        "compare",
        write("bare.yaml", f"extends: paraphraser\nmodel: {parrot}"),
        parrot,
        *DATA,
    )
    result = cli(*command, "--set", "bare:beams=2", "--set", "run:safety_net=true")
    assert "differ in net: bare (none), run (guards, risk 0.08)" in result.err
    assert "differ in decoding: bare (2 beams), run (greedy)" in result.err
    assert result.out.splitlines()[1].split()[-3:] == ["Net", "Decoding", "Supervision"]
    assert [rows()["run"][key] for key in ("net", "decoding", "supervision")] == [
        "guards, risk 0.08",
        "greedy",
        "none",
    ]
    assert "differ" not in cli(*command, "--set", f"{parrot}:safety_net=false").err


def test_a_wrong_row_or_key_is_named_with_its_system(refused):
    command = ("compare", "grs", "policy", *DATA, "--set")
    assert "unknown row 'polcy'; did you mean 'policy'?" in refused(*command, "polcy:beams=2")
    assert "grs: unknown key 'safety_net'" in refused(*command, "safety_net=false")
