"""Files, tables and long jobs, with models that cost nothing."""

import json
import os
import random
import subprocess
import sys
import time
import tracemalloc
from pathlib import Path

import pytest

from grs_rl.cli.terminal import printable

IDENTITY = ("simplify", "--system", "identity")
COMMAND = [sys.executable, "-m", "grs_rl", *IDENTITY]


def test_a_line_out_for_every_line_in():
    done = subprocess.run(COMMAND, input="\ufeffé\r\n\r\n b".encode(), capture_output=True)
    assert (done.stdout, done.stderr) == ("é\n\n b\n".encode(), b"")


def test_jsonl(cli):
    printed = cli(*IDENTITY, "a", "--format", "jsonl", "--trace").out
    assert json.loads(printed) == {"source": "a", "text": "a", "edits": [], "path": []}


def test_another_encoding(cli, refused, write):
    path = write("my file.txt", "café\n".encode("cp1252"))
    assert "my file.txt is not UTF-8 text; name its encoding with --encoding" in refused(
        *IDENTITY, "-i", path
    )
    assert cli(*IDENTITY, "-i", path, "--encoding", "cp1252").out == "café\n"


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("t.csv", 'id,text\n1,"a, b\nc"\n2\n', 'id,text,simplified\n1,"a, b\nc","a, b\nc"\n2,,\n'),
        ("t.csv", "\ufeffTitle\r\nText;n\r\na, b;1", "Title\nText;n;simplified\na, b;1;a, b\n"),
        ("t.csv", "text\n=1+1\n @x\n", "text,simplified\n=1+1,'=1+1\n @x,' @x\n"),
        ("t.csv", "text,simplified\na,b\n", "text,simplified,simplified_new\na,b,a\n"),
        ("t.tsv", 'text\tn\n"a" b\t"1"\n', 'text\tn\tsimplified\n"a" b\t"1"\t"a" b\n'),
        ("r.tsv", '"text"\t"n"\n"a\tb"\t"1"\n', '"text"\t"n"\t"simplified"\n"a\tb"\t"1"\t"a\tb"\n'),
        ("t.jsonl", '{"text": "é", "n": [1]}\n\n', '{"text": "é", "n": [1], "simplified": "é"}\n'),
    ],
)
def test_tables_keep_every_field_and_gain_one(cli, write, name, content, expected):
    assert cli(*IDENTITY, "-i", write(name, content), "--column", "text").out == expected


def test_a_line_break_in_a_cell_of_a_bare_tsv_is_named(refused, write):
    table = write("t.tsv", 'id\ttext\n1\t"One.\nTwo."\n')
    assert "row 3: a quoted cell seems to hold a line break" in refused(
        *IDENTITY, "-i", table, "--column", "text"
    )


def test_the_output_never_destroys_the_input(refused, write):
    path = write("in.txt", "precious\n")
    Path("link.txt").symlink_to(path)
    for output in (path, "link.txt"):
        assert "would destroy the input" in refused(*IDENTITY, "-i", path, "-o", output)
    assert path.read_text() == "precious\n"


def test_a_failed_job_keeps_an_earlier_output(refused, write):
    output = write("out.txt", "earlier\n")
    refused("simplify", "a b", "-o", output, "--set", "model=./nowhere")
    assert [path.name for path in Path().iterdir()] == ["out.txt"]
    assert output.read_text() == "earlier\n"


def test_a_huge_line_is_refused_before_any_work(refused, write):
    path = write("in.txt", "fine\n" + "a" * 3_000_000)
    assert "line 2: over the limit of 1,000,000" in refused(*IDENTITY, "-i", path)


@pytest.mark.parametrize("seed", [0, 1])
def test_a_killed_job_resumes_to_the_same_file(cli, write, seed):
    source = write("in.txt", "".join(f"line {number}\n" for number in range(300_000)))
    moment = random.Random(seed).randrange(50_000, 1_000_000)
    with subprocess.Popen([*COMMAND, "-i", source, "-o", "out.txt"]) as job:
        partial = Path("out.txt.partial")
        while job.poll() is None and not (partial.exists() and partial.stat().st_size > moment):
            time.sleep(0.002)
        job.kill()
    assert not Path("out.txt").exists()
    assert "resuming after" in cli(*IDENTITY, "-i", source, "-o", "out.txt").err
    assert Path("out.txt").read_bytes() == source.read_bytes()
    assert not partial.exists()


def test_progress_from_another_input_is_not_reused(cli, write):
    write("out.txt.partial", "old\n")
    write("out.txt.progress", '{"identity": "other", "records": 1, "bytes": 4}')
    cli(*IDENTITY, "-i", write("in.txt", "a\nb\n"), "-o", "out.txt")
    assert Path("out.txt").read_text() == "a\nb\n"


def test_memory_does_not_grow_with_the_input(cli, write):
    peaks = []
    for lines in (1000, 1000, 50_000):
        source = write("in.txt", "a sentence of ordinary length, more or less\n" * lines)
        tracemalloc.start()
        cli(*IDENTITY, "-i", source, "-o", os.devnull)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < peaks[1] + 100_000


def test_a_closed_pipe_ends_quietly(write):
    command = [*COMMAND, "-i", write("in.txt", "a line\n" * 100_000)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as job:
        job.stdout.readline()
        job.stdout.close()
        assert (job.stderr.read(), job.wait()) == (b"", 0)


def test_control_characters_are_spelled_out_for_a_terminal():
    assert printable("a\x1b[2J\tb\x9b\n") == "a\\x1b[2J\tb\\x9b\n"
