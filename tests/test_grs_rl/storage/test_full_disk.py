"""A limit on the size of files fails a write as a full disk does, with no file's name."""

import os
import subprocess
import sys
from contextlib import contextmanager

import pytest

from grs_rl.storage.files import write_atomically

resource = pytest.importorskip("resource")


@contextmanager
def room_for(size):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def test_the_output_is_named(cli, write):
    source = write("in.txt", "We go on.\n" * 200)
    with room_for(1000):
        result = cli("simplify", "--system=identity", "-i", source, "-o", "out.txt")
    assert result.status == 2
    assert result.err.endswith("grs-rl: error: out.txt: File too large\n")


def test_standard_output_is_named(tmp_path):
    command = [sys.executable, "-m", "grs_rl", "simplify", "--system=identity", "We go on."]
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1", "PYTHONUNBUFFERED": ""}
    with (tmp_path / "out.txt").open("w") as out, room_for(4):
        done = subprocess.run(command, stdout=out, stderr=subprocess.PIPE, env=environment)
    assert done.returncode == 2
    assert done.stderr == b"grs-rl: error: standard output: File too large\n"


def test_an_export_is_named(refused, tiny):
    with room_for(5000):
        message = refused("export", tiny.bart, "--out", "merged")
    assert message == "grs-rl: error: merged: File too large\n"


def test_a_file_that_was_to_be_replaced_is_named_and_kept(write):
    path = write("table.md", "old")
    with pytest.raises(OSError, match=r"too large: .*/table\.md'"), room_for(4):
        write_atomically(path, "too long")
    assert path.read_text() == "old"
