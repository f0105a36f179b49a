import pytest

from grs_rl.data.wordnet import WordNet

LAYOUTS = {
    "cntlist.rev": "run%1:04:00:: 1 3\nrun%2:38:00:: 1 40\nrun%2:38:01:: 2 2\n",
    "index.sense": "run%1:04:00:: 10 1 3\nrun%2:38:00:: 20 1 40\nrun%2:38:01:: 30 2 2\n",
}


@pytest.mark.parametrize("name", LAYOUTS, ids=["Debian", "Princeton"])
def test_counts_come_from_either_layout(write, monkeypatch, name):
    write("dict/index.noun", "")
    monkeypatch.setenv("WNSEARCHDIR", str(write(f"dict/{name}", LAYOUTS[name]).parent))
    assert [WordNet().uses("run", part) for part in ("NOUN", "VERB", "ADJ")] == [3, 42, 0]
