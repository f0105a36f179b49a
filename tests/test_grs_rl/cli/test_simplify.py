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

from grs_rl.cli import main
from grs_rl.cli.terminal import printable

IDENTITY = ("simplify", "--system", "identity")
COMMAND = [sys.executable, "-m", "grs_rl", *IDENTITY]


@pytest.mark.parametrize("flags", [[], ["-i", "-", "-o", "-"]])
def test_a_line_out_for_every_line_in(flags):
    typed = "\ufeffé\r\n\r\n b".encode()
    done = subprocess.run([*COMMAND, *flags], input=typed, capture_output=True)
    assert (done.stdout, done.stderr) == ("é\n\n b\n".encode(), b"")


@pytest.mark.parametrize(("lines", "shown"), [(0, False), (255, False), (256, True)])
def test_only_a_long_job_has_a_progress_bar(capsys, monkeypatch, write, lines, shown):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    main([*IDENTITY, "-i", str(write("in.txt", "a\n" * lines))])
    assert (" lines" in capsys.readouterr().err) is shown


def test_jsonl(cli):
    printed = cli(*IDENTITY, "a", "--format", "jsonl", "--trace").out
    assert json.loads(printed) == {"source": "a", "text": "a", "edits": [], "path": []}


def test_another_encoding(cli, refused, write):
    path = write("my file.txt", "café\n".encode("cp1252"))
    assert "my file.txt is not UTF-8 text; name its encoding with --encoding" in refused(
        *IDENTITY, "-i", path
    )
    assert cli(*IDENTITY, "-i", path, "--encoding", "cp1252").out == "café\n"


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


def test_an_output_keeps_its_permissions(cli, write):
    write("out.txt", "earlier\n").chmod(0o600)
    cli(*IDENTITY, "secret", "-o", "out.txt")
    assert (Path("out.txt").read_text(), Path("out.txt").stat().st_mode & 0o777) == (
        "secret\n",
        0o600,
    )


def test_a_second_job_cannot_write_the_same_output(cli, refused):
    with subprocess.Popen([*COMMAND, "-o", "out.txt"], stdin=subprocess.PIPE) as first:
        while first.poll() is None and not Path("out.txt.partial").exists():
            time.sleep(0.01)
        assert "another job is writing" in refused(*IDENTITY, "second", "-o", "./out.txt")
        first.communicate(b"first\n")
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"out.txt": "first\n"}


@pytest.mark.parametrize("progress", ['{"identity": "ot', "", "[]", '{"records": 1}'])
def test_damaged_progress_is_named(refused, write, progress):
    write("out.txt.partial", "a\n")
    write("out.txt.progress", progress)
    message = refused(*IDENTITY, "-i", write("in.txt", "a\nb\n"), "-o", "out.txt")
    assert "out.txt.progress is damaged" in message
    assert Path("out.txt.partial").read_text() == "a\n"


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
