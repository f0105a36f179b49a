"""Finding, building and fetching corpora, from the server to the file."""

import hashlib
from dataclasses import replace

import pytest

from grs_rl import UsageError
from grs_rl.data import builds
from grs_rl.data.downloads import checksums, contents_checksum
from grs_rl.data.registry import locate

TERMS = "domains/terms.txt"
KEPT = "You may close your account at any time."


@pytest.fixture
def terms(github, held_out_sets, monkeypatch):
    """The served archive. Its second sentence is in a test set."""
    pages = {"Policies/a.md": f"{KEPT} The tenant must pay the rent on the first day.".encode()}
    monkeypatch.setattr(builds, "_TERMS", replace(builds._TERMS, checksum=contents_checksum(pages)))
    checksums()[TERMS] = hashlib.sha256(f"{KEPT}\n".encode()).hexdigest()
    return github.archive(builds._TERMS, pages)


def test_a_missing_corpus_is_built_once_without_test_sentences(github, terms, caplog):
    assert locate(TERMS).read_text() == f"{KEPT}\n"
    github.requests.clear()
    assert locate(TERMS) == github.cache / TERMS
    assert github.requests == []
    assert "checksum" not in caplog.text


def test_the_data_folder_comes_first(github, write, monkeypatch):
    own = write(f"data/{TERMS}", "Mine.\n")
    write(f"cache/{TERMS}", "Cached.\n")
    monkeypatch.setenv("GRS_RL_DATA", str(own.parents[1]))
    assert locate(TERMS) == own


def test_a_file_with_no_public_home_must_be_brought(github, write, monkeypatch):
    with pytest.raises(UsageError, match=r"mrpc\.tsv has no public download: put it in a folder"):
        locate("paraphrase/mrpc.tsv")
    own = write("data/paraphrase/mrpc.tsv", "a\tb\n")
    monkeypatch.setenv("GRS_RL_DATA", str(own.parents[1]))
    assert locate("paraphrase/mrpc.tsv") == own


def test_a_build_that_comes_out_differently_says_so(terms, caplog):
    checksums()[TERMS] = "0" * 64
    assert locate(TERMS).read_text() == f"{KEPT}\n"
    assert f"{TERMS} came out with another checksum" in caplog.text


def test_a_failed_build_names_the_source_and_the_way_round(github, terms):
    terms.unlink()
    with pytest.raises(UsageError, match=f"download github/site-policy .* or put {TERMS} in a"):
        locate(TERMS)
    assert not (github.cache / TERMS).exists()


def test_fetch_gets_everything_once_and_mends_the_cache(github, terms, cli):
    github.pin("cola/a.tsv", "data")
    github.pin("sources/kauchak/unused.txt", "only a build asks for this")
    assert cli("fetch", "corpora").status == 0
    assert not (github.cache / "sources").exists()
    github.requests.clear()
    assert (cli("fetch", "corpora").status, github.requests) == (0, [])

    for name in (TERMS, "cola/a.tsv"):
        (github.cache / name).write_text("damaged")
    assert cli("fetch", "corpora").status == 0
    assert [locate(name).read_text() for name in (TERMS, "cola/a.tsv")] == [f"{KEPT}\n", "data"]


def test_fetch_leaves_the_data_folder_alone_and_says_what_differs(github, terms, cli, write):
    own = write(f"data/{TERMS}", "Mine.\n")
    result = cli("fetch", "corpora", "--data-dir", "data")
    assert (result.status, own.read_text()) == (0, "Mine.\n")
    assert "terms.txt is not the pinned file" in result.err
    assert not (github.cache / TERMS).exists()


def test_fetch_fails_in_one_line(github, cli):
    github.pin("cola/a.tsv", "data").unlink()
    result = cli("fetch", "corpora")
    assert result.status == 2
    assert result.err.splitlines()[-1].startswith("grs-rl: error: cannot download cola/a.tsv")
