"""The command that writes the tables of docs/results.md."""

import importlib
import shlex
from pathlib import Path

import pytest

BENCHMARKS = Path(__file__).parents[1] / "benchmarks"
PRINTER = "import sys; print('noise', '| A | B |', f'| {sys.argv[1]} | 2 |', sep='\\n')"


@pytest.fixture
def results(monkeypatch):
    monkeypatch.syspath_prepend(BENCHMARKS)
    results = importlib.import_module("results")
    monkeypatch.setattr(results, "hardware", lambda: "here")
    return results


@pytest.fixture
def table(write):
    script = shlex.quote(str(write("printer.py", PRINTER)))

    def table(argument, cell, origin):
        line = f"<sub>`python {script} {argument}`: {origin}</sub>"
        return f"| A | B |\n|---|---|\n| {cell} | 2 |\n\n{line}\n\n"

    return table


def test_only_tables_of_another_commit_are_measured(results, write, table, tmp_path):
    published, kept = (
        "| C |\n|---|\n| 3 |\n\nAs published.\n\n",
        table("22", "0", "commit b, a GPU"),
    )
    page = write("page.md", published + table("11", "0", "commit a, a GPU") + kept)
    results.rewrite(page, "b", [], tmp_path)
    assert page.read_text() == published + table("11", "11", "commit b, here") + kept


def test_words_choose_tables(results, write, table, tmp_path):
    kept = table("north", "0", "commit a, a GPU")
    page = write("page.md", kept + table("south", "0", "commit b, a GPU"))
    results.rewrite(page, "b", ["south"], tmp_path)
    assert page.read_text() == kept + table("south", "south", "commit b, here")


def test_a_commit_does_not_go_on_from_anothers_runs(results, write, tmp_path):
    counter = "f = open('log', 'a'); f.write('x'); print('| N |', f'| {f.tell()} |', sep='\\n')"
    script = shlex.quote(str(write("counter.py", counter)))
    page, found = write("page.md", f"| N |\n\n<sub>`python {script}`: new</sub>\n"), []
    for commit in "aab":
        results.rewrite(page, commit, ["counter"], tmp_path)
        found.append(page.read_text().splitlines()[2])
    assert found == ["| 1 |", "| 2 |", "| 1 |"]


def test_the_pages_commands_name_scripts_that_exist(results):
    page = results.PAGE.read_text(encoding="utf-8")
    scripts = [shlex.split(found["command"])[0] for found in results.TABLE.finditer(page)]
    assert len(scripts) == page.count("<sub>`python ") > 0
    assert [script for script in scripts if not (results.ROOT / script).is_file()] == []
