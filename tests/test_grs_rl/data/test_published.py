import json
from pathlib import Path

import pytest

import grs_rl
from grs_rl.data.downloads import checksums, is_intact, url_of
from grs_rl.data.published import PUBLISHED

SOURCES = "We purchase bread.\nThe old bridge fell.\nIt is so."
MUSS = "published_outputs/muss-unsupervised.txt"


@pytest.fixture
def site(github):
    for stem in ("asset/asset.test", "turkcorpus/test.truecase.detok"):
        for name in ("orig", *(f"simp.{number}" for number in range(10))):
            github.pin(f"{stem}.{name}", SOURCES)
    github.pin(MUSS, "We buy bread.\nIt fell.\nSo.")
    github.pin("published_outputs/muss-unsupervised-turkcorpus.txt", "We get bread.\nB.\nC.")
    github.pin("published_outputs/edit-unsup-ts.txt", "Bread.\nA bridge.\nIt is.")
    return github


def test_outputs_are_fetched_cut_to_the_limit_and_credited(cli, site):
    sets = ("--test-set", "asset", "--test-set", "turkcorpus")
    result = cli("compare", "muss", "edit-unsup-ts", *sets, "--limit", 2, "--out", "out")
    assert Path("out/asset/outputs/muss.txt").read_text() == "We buy bread.\nIt fell.\n"
    assert Path("out/turkcorpus/outputs/muss.txt").read_text() == "We get bread.\nB.\n"
    assert any(path.endswith("/test/RM%2BEX%2BLS%2BRO") for path in site.requests)
    credit = "(Martin et al., 2022), the best of its five released runs. Terms: CC BY-NC 4.0."
    assert credit in result.err
    assert credit in Path("out/asset/report.html").read_text()
    row = json.loads(Path("out/asset/results.json").read_text())["systems"][1]
    assert (row["terms"], row["url"], row["supervision"]) == ("CC BY-NC 4.0", url_of(MUSS), "none")


def test_mistakes(refused, site, write):
    asset = ("--test-set", "asset", "--out", "out")
    own = ("--sources", write("in.txt", SOURCES), "--out", "out")
    assert "muss: it has no outputs for in.txt; use --test-set asset or turkcorpus" in refused(
        "compare", "muss", *own
    )
    assert "did you mean 'access'?" in refused("compare", "acess", *asset)
    assert "no system is run here" in refused("compare", "muss", *asset, "--set", "beams=2")
    site.pin(MUSS, "As released.", served=b"Changed.")
    assert "has the wrong checksum" in refused("compare", "muss", *asset)


def test_a_file_of_that_name_is_the_users_own(cli, site, write):
    write("muss", "Mine.\nMine.\nMine.\n")
    cli("compare", "muss", "--test-set", "asset", "--out", "out")
    assert Path("out/outputs/muss.txt").read_text() == "Mine.\nMine.\nMine.\n"


def test_every_system_is_pinned():
    files = [each.file for each in PUBLISHED.values()] + [PUBLISHED["muss"].turkcorpus_file]
    pinned = [name for name in checksums() if name.startswith("published_outputs/")]
    assert pinned == sorted(f"published_outputs/{file}.txt" for file in files)


def test_the_released_outputs_have_their_known_scores(corpora):
    rows = grs_rl.compare(["muss", "access"], test_set="asset")[1:3]
    assert [(round(row["sari"], 2), row["supervision"]) for row in rows] == [
        (42.87, "none"),
        (40.13, "aligned pairs"),
    ]
    assert is_intact(MUSS, corpora / MUSS)
