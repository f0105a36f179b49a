"""Documents, diffs, grades and open pipes, from the command line."""

import json
import select
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from grs_rl.cli.diff import diff_line
from grs_rl.systems.result import Result
from tests.word_files import PLAIN, run, unzipped, word_file

SIMPLIFY = ("simplify", "--system", "policy")
LETTER = word_file(run("We purchase it."))


@pytest.fixture(autouse=True)
def no_model(monkeypatch):
    monkeypatch.setattr("grs_rl.cli.simplifying.build_system", lambda _: PLAIN)
    monkeypatch.setattr("grs_rl.cli.simplify_lines.system_key", lambda _: "stub")


def test_a_document_in_each_format(cli, write):
    path = write("a.md", "\ufeff# Title\r\n\r\nWe *purchase*\r\nit.")
    assert cli(*SIMPLIFY, "-i", path).out == "\ufeff# Title\r\n\r\nWe *buy*\r\nit."
    assert (
        cli(*SIMPLIFY, "-i", path, "--format", "diff").out == "Title\nWe [-purchase-]{+buy+} it.\n"
    )
    lines = cli(*SIMPLIFY, "-i", path, "--format", "jsonl").out.splitlines()
    assert [json.loads(line)["text"] for line in lines] == ["Title", "We buy it."]


def test_a_word_file_with_and_without_tracking(cli, write):
    cli(*SIMPLIFY, "-i", write("a.docx", LETTER), "-o", "b.docx")
    assert unzipped(Path("b.docx").read_bytes()) == unzipped(word_file(run("We buy it.")))
    cli(*SIMPLIFY, "-i", "a.docx", "-o", "b.docx", "--track-changes")
    assert ">purchase</w:delText>" in unzipped(Path("b.docx").read_bytes())["word/document.xml"]


@pytest.mark.parametrize(
    ("name", "data", "flags", "message"),
    [
        ("a.docx", LETTER[:99], ["-o", "b.docx"], "is damaged"),
        ("a.pdf", b"%PDF", ["-o", "b.pdf"], "not supported"),
        ("a.docx", LETTER, [], "give -o NAME.docx"),
        ("a.docx", LETTER, ["-o", "b.txt"], "give -o NAME.docx"),
        ("a.docx", LETTER, ["-o", "a.docx"], "would destroy the input"),
        ("a.docx", LETTER, ["-o", "b.docx", "--format", "diff"], "only a Word file"),
        ("a.md", b"a", ["-o", "b.md", "--track-changes"], "is for a Word file"),
        ("a.md", b"a", ["--column", "text"], "--column is for"),
        ("a.csv", b"a", ["--unwrap"], "is a table"),
    ],
    ids=range(9),
)
def test_a_refusal_leaves_no_file(refused, write, name, data, flags, message):
    assert message in refused(*SIMPLIFY, "-i", write(name, data), *flags)
    assert {path.name: path.read_bytes() for path in Path().iterdir()} == {name: data}


def test_unwrap(cli, write):
    path = write("a.txt", "We go there prior\nto noon, and\nthen leave.\n")
    assert (
        cli(*SIMPLIFY, "-i", path, "--unwrap").out == "We go there before noon, and\nthen leave.\n"
    )


def test_a_diff_of_lines_and_of_a_column(cli, write):
    wanted = "We [-subsequently -]go.\n"
    assert cli(*SIMPLIFY, "We subsequently go.", "--format", "diff").out == wanted
    table = write("a.csv", "id,text\n1,We subsequently go.\n")
    assert cli(*SIMPLIFY, "-i", table, "--column", "text", "--format", "diff").out == wanted


def test_the_only_controls_in_a_diff_are_its_colours():
    line = diff_line(Result("\x1b[2J We purchase", "\x1b[2J We buy"), colour=True)
    assert line == "\\x1b[2J We \x1b[31m[-purchase-]\x1b[0m\x1b[32m{+buy+}\x1b[0m\n"


@pytest.mark.parametrize("name", ["a.txt", "a.md"])
def test_a_grade_takes_only_the_edits_that_it_needs(cli, write, name):
    path = write(name, "We purchase it all.\n\nOfficials subsequently examined it.\n")
    done = cli(*SIMPLIFY, "-i", path, "--grade", 6)
    assert done.out == "We purchase it all.\n\nOfficials examined it.\n"
    assert "1 of 2 paragraph(s) at grade 6 or below" in done.err


def test_a_glossary_applies_even_to_a_copy(cli, write, monkeypatch):
    from grs_rl.systems.assembly import build_system

    monkeypatch.setattr("grs_rl.cli.simplifying.build_system", build_system)
    terms = write("terms.csv", "term,replacement\nflat,home\n")
    done = cli("simplify", "--system", "identity", "--glossary", terms, "We like the flat.")
    assert done.out == "We like the home.\n"


@pytest.mark.parametrize("flags", [[], ["-i", "/dev/stdin"]])
def test_a_line_on_an_open_pipe_is_answered_at_once(flags):
    command = [sys.executable, "-m", "grs_rl", "simplify", "--system", "identity", *flags]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as job:
        for line in (b"a\n", b"\n", b"b\r\n"):
            job.stdin.write(line)
            assert select.select([job.stdout], [], [], 60)[0]
            assert job.stdout.readline() == line.replace(b"\r", b"")
    assert job.returncode == 0


def test_the_output_cannot_replace_the_glossary(refused, write):
    path = write("g.csv", "term,replacement\n")
    assert "destroy the glossary" in refused(*SIMPLIFY, "Go.", "--glossary", path, "-o", "g.csv")
    assert Path(path).read_text() == "term,replacement\n"


def test_a_heading_among_lines_is_not_graded(cli, write):
    path = write("a.txt", "Information regarding responsibilities\n\nWe go on the first day.\n")
    assert "1 of 1 paragraph(s)" in cli(*SIMPLIFY, "-i", path, "--grade", "6").err


def test_a_word_file_in_an_unknown_encoding_is_damaged(refused):
    with zipfile.ZipFile("a.docx", "w") as archive:
        archive.writestr("_rels/.rels", '<?xml version="1.0" encoding="UTX-8"?><a/>')
    assert "a.docx is damaged" in refused(*SIMPLIFY, "-i", "a.docx", "-o", "b.docx")
