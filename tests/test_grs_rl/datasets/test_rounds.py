import json
import re

import pytest

from grs_rl.datasets import rounds
from grs_rl.datasets.labelled import Labelled
from grs_rl.errors import UsageError
from rewards.alignment import align

SHIPPED = sorted(rounds.FILES.glob("*.jsonl"))


def test_a_record_names_its_sentence_and_reads_back(write, caplog):
    source = next(s for s in rounds.sentences_of("notices") if s.startswith("You must"))
    labelled = Labelled(align(source, source.replace("must", "may", 1) + " Bye."), (True, False))
    record = rounds.as_record(labelled, "notices", "me")
    assert record["edits"] == [[4, 8, "may", 1], [len(source), len(source), " Bye.", 0]]
    lines = [json.dumps(each) for each in (record, record | {"sentence": "f" * 12})]
    assert list(rounds.read_round(write("r.jsonl", "\n".join(lines)))) == [(record, labelled)]
    assert "1 sentences are not in your copy of the corpora" in caplog.text


def test_a_mistyped_domain_is_not_taken_for_another(write):
    record = {"sentence": "f" * 12, "domain": "Law", "by": "me", "edits": []}
    with pytest.raises(UsageError, match="unknown domain 'Law'; did you mean 'law'"):
        list(rounds.read_round(write("r.jsonl", json.dumps(record))))


def test_a_sentences_part_follows_from_its_hash():
    assert rounds.name_of("abc") == "ba7816bf8f01"
    parts = {rounds.name_of(str(n))[0]: rounds.part_of(str(n)) for n in range(200)}
    assert (parts.pop("0"), parts.pop("1"), set(parts.values())) == (
        "test",
        "validation",
        {"train"},
    )


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.stem)
def test_only_test_files_hold_test_sentences(path):
    names = [json.loads(line)["sentence"] for line in path.read_text("utf-8").splitlines()]
    assert all(re.fullmatch("[0-9a-f]{12}", name) for name in names)
    assert {name.startswith("0") for name in names} == {path.stem.startswith("test")}
