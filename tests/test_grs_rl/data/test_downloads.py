import hashlib
import re
import time

import pytest

from grs_rl import UsageError
from grs_rl.data.builds import BUILDERS
from grs_rl.data.downloads import (
    Archive,
    checksums,
    contents_checksum,
    download,
    download_members,
    url_of,
)

MEMBERS = {"b.md": b"second", "a.md": b"first"}
ARCHIVE = Archive("some/pages", "abc", r"\w\.md", contents_checksum(MEMBERS))


def test_every_pinned_file_is_built_or_has_a_home_at_a_commit():
    assert set(BUILDERS) <= set(checksums())
    for name in set(checksums()) - set(BUILDERS):
        assert re.fullmatch(r"https://[\w.]+/[\w-]+/[\w-]+/[0-9a-f]{40}/\S+", url_of(name))
    corpora = [name for name in checksums() if not name.startswith("published_outputs/")]
    assert [name for name in corpora if re.search("(?i)mrpc|gpt", name)] == []


def test_a_file_is_downloaded_once_and_again_when_damaged(github):
    github.pin("cola/a b.tsv", "data")
    assert download("cola/a b.tsv") == download("cola/a b.tsv") == github.cache / "cola/a b.tsv"
    assert len(github.requests) == 1
    download("cola/a b.tsv").write_text("dat")
    assert download("cola/a b.tsv").read_text() == "data"


def test_a_changed_or_missing_file_is_refused_and_not_kept(github):
    github.pin("cola/changed.tsv", "data", served=b"other")
    github.pin("cola/gone.tsv", "data").unlink()
    with pytest.raises(UsageError, match=r"cola/changed\.tsv has the wrong checksum"):
        download("cola/changed.tsv")
    with pytest.raises(UsageError, match=r"cannot download cola/gone\.tsv from http"):
        download("cola/gone.tsv")
    assert list(github.cache.glob("cola/*")) == []


def test_a_busy_server_is_asked_again_after_a_wait(github, cli, monkeypatch):
    waits = []
    monkeypatch.setattr(time, "sleep", waits.append)
    github.pin("cola/a.tsv", "data")
    github.refusals = [{"Retry-After": "7"}, {}, {"Retry-After": "3600"}]
    assert cli("fetch", "corpora").status == 0
    assert ((github.cache / "cola/a.tsv").read_text(), waits) == ("data", [7, 4, 300])


def test_a_server_that_stays_busy_has_its_status_named(github, cli, monkeypatch):
    waits = []
    monkeypatch.setattr(time, "sleep", waits.append)
    github.pin("cola/a.tsv", "data")
    github.refusals = [{}] * 7
    result = cli("fetch", "corpora")
    assert (result.status, waits) == (2, [4, 8, 16, 32, 64])
    assert "/a.tsv (HTTP 429 Too Many Requests); try again" in result.err


def test_a_cache_that_cannot_be_written_is_not_blamed_on_the_network(github):
    github.pin("cola/a.tsv", "data")
    github.cache.write_text("a file")
    with pytest.raises(UsageError, match=r"cannot write .*a\.tsv"):
        download("cola/a.tsv")


def test_the_checksum_of_contents_is_that_of_sha256sums_output():
    listing = f"{hashlib.sha256(b'first').hexdigest()}  a.md\n".encode()
    assert contents_checksum({"a.md": b"first"}) == hashlib.sha256(listing).hexdigest()


def test_an_archive_gives_the_matching_files_in_order(github):
    github.archive(ARCHIVE, MEMBERS | {"other.txt": b"unused"})
    assert download_members(ARCHIVE) == [b"first", b"second"]


def test_a_changed_or_cut_archive_is_refused(github):
    served = github.archive(ARCHIVE, MEMBERS | {"a.md": b"changed"})
    with pytest.raises(UsageError, match="some/pages has the wrong checksum"):
        download_members(ARCHIVE)
    served.write_bytes(served.read_bytes()[:60])
    with pytest.raises(UsageError, match="some/pages is damaged"):
        download_members(ARCHIVE)
