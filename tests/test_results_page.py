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
    return importlib.import_module("results")


@pytest.fixture
def table(write):
    script = shlex.quote(str(write("printer.py", PRINTER)))

    def table(argument, cell, origin):
        line = f"<sub>`python {script} {argument}`: {origin}</sub>"
        return f"| A | B |\n|---|---|\n| {cell} | 2 |\n\n{line}\n\n"

    return table


def test_only_tables_of_another_origin_are_measured(results, write, table):
    published = "| C |\n|---|\n| 3 |\n\nAs published.\n\n"
    page = write("page.md", published + table("11", "0", "then") + table("22", "0", "now"))
    results.rewrite(page, "now", [])
    assert page.read_text() == published + table("11", "11", "now") + table("22", "0", "now")


def test_words_choose_tables(results, write, table):
    page = write("page.md", table("north", "0", "then") + table("south", "0", "then"))
    results.rewrite(page, "now", ["south"])
    assert page.read_text() == table("north", "0", "then") + table("south", "south", "now")


def test_the_pages_commands_name_scripts_that_exist(results):
    page = results.PAGE.read_text(encoding="utf-8")
    scripts = [shlex.split(found["command"])[0] for found in results.TABLE.finditer(page)]
    assert len(scripts) == page.count("<sub>`") > 0
    assert [script for script in scripts if not (results.ROOT / script).is_file()] == []
