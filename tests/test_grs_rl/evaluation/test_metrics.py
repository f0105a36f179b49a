import csv
import json
import subprocess
import sys
import zipfile

import pytest

import grs_rl
from grs_rl.data.benchmarks import load_test_set
from grs_rl.evaluation.fkgl import fkgl_counts
from grs_rl.evaluation.metrics import Evaluator
from grs_rl.evaluation.sari import SariCounter
from grs_rl.storage.files import read_lines


def test_sari_counts_by_hand():
    add, keep, delete = SariCounter("a b c", ["a d", "a b"])("A d e")[0]
    assert (add, keep, delete) == ((1, 2, 1), (2, 2, 3), (3, 4, 3))


def test_a_perfect_output_and_a_copy():
    source, simple = "a b c d e f g h i", "a b c d e w x y z"
    data = {"sources": [source], "references": [[simple]]}
    perfect, copy = grs_rl.evaluate([simple], **data), grs_rl.evaluate([source], **data)
    assert [perfect[key] for key in ("sari", "bleu", "copy_rate")] == pytest.approx([100, 100, 0])
    assert [copy[key] for key in ("add", "delete", "copy_rate", "length")] == [0, 0, 1, 9]


def test_fkgl_counts_punctuation_as_words():
    assert fkgl_counts("", 'Cats nap. Dogs say "no." Good!') == (2, 11, 6)


@pytest.mark.parametrize(
    ("source", "output"),
    [
        ("Doctor Imre examined the patient.", "Dr. Imre examined the patient."),
        ("It was popular in America last year.", "It was popular in the U.S. last year."),
    ],
)
def test_an_abbreviation_is_no_split(source, output):
    found = grs_rl.evaluate([output], sources=[source], references=[[source]])
    _, words, syllables = fkgl_counts(source, output)
    assert found["split_rate"] == 0
    assert found["fkgl"] == pytest.approx(max(0, 0.39 * words + 11.8 * syllables / words - 15.59))


def test_a_split_beside_a_lost_abbreviation_is_one():
    source, output = "Dr. Imre came and we left.", "Imre came. We left."
    assert grs_rl.evaluate([output], sources=[source], references=[[source]])["split_rate"] == 1


@pytest.mark.parametrize(
    ("outputs", "sources", "references"),
    [("ab", ["a", "b"], [["a", "b"]]), (["a", "b"], "ab", []), (["a", "b"], ["a", "b"], ["ab"])],
)
def test_a_string_is_not_a_list_of_letters(outputs, sources, references):
    with pytest.raises(TypeError, match="list of texts"):
        grs_rl.evaluate(outputs, sources=sources, references=references)


def test_transposed_references_are_refused():
    with pytest.raises(grs_rl.UsageError, match="one text for each source"):
        grs_rl.evaluate(["a", "b"], sources=["a", "b"], references=[["x"], ["y"]])


@pytest.mark.parametrize("name", ["asset", "turkcorpus"])
def test_scores_match_easse(corpora, name):
    folder, data = corpora / "published_outputs", load_test_set(f"{name}_test")
    evaluator = Evaluator(data)
    rows = csv.DictReader(read_lines(folder / "easse_scores.tsv"), delimiter="\t")
    expected = {row["system"]: row for row in rows if row["test_set"] == name}
    assert len(expected) == 10
    for system, row in expected.items():
        ours = evaluator(
            data.sources if system == "identity" else read_lines(folder / f"{system}.txt")
        )
        for key in ("sari", "add", "keep", "delete", "bleu"):
            assert ours[key] == pytest.approx(float(row[key]), abs=0.01), (system, key)
        assert ours["fkgl"] == pytest.approx(
            float(row["fkgl"]), abs=0.35 if system == "btrlts" else 0.05
        )


def test_the_onestop_test_set(corpora):
    assert len(load_test_set("onestop").sources) == 310


def test_the_plaba_sets_are_read_from_their_archive(tmp_path, monkeypatch):
    path = tmp_path / "plaba" / "PLABA_Dataset_Multi_Ref.zip"
    path.parent.mkdir()
    monkeypatch.setenv("GRS_RL_DATA", str(tmp_path))
    with zipfile.ZipFile(path, "w") as archive:
        for side in ("complex", "simple0", "simple1"):
            archive.writestr(f"{path.stem}/valid_{side}.txt", f"A {side}.\r\nB {side}.\r\n")
    found = load_test_set("plaba-valid")
    assert found.sources == ["A complex.", "B complex."]
    assert found.references == [["A simple0.", "B simple0."], ["A simple1.", "B simple1."]]
    with pytest.raises(grs_rl.UsageError, match=r"Multi_Ref\.zip is damaged"):
        load_test_set("plaba")


def test_evaluate_needs_no_torch(write):
    files = [str(write(name, "A cat sat.\n")) for name in "sor"]
    arguments = [
        "evaluate",
        "--json",
        "--sources",
        files[0],
        "--outputs",
        files[1],
        "--refs",
        files[2],
    ]
    code = (
        f"import sys, grs_rl.cli; grs_rl.cli.main({arguments}); assert 'torch' not in sys.modules"
    )
    printed = json.loads(subprocess.check_output([sys.executable, "-c", code]))
    assert printed["signature"].startswith("set:s|n:1|refs:1|case:lc|tok:13a|sari:easse")


def test_a_sentence_has_the_references_that_it_has(cli, write):
    sources = "The physician commenced the examination.\nWe purchased sufficient food.\n"
    first = write("1.txt", "The doctor began the exam.\nWe bought enough food.\n")
    second = write("2.txt", "The doctor started the test.\n\n")
    outputs = write("out.txt", "The doctor started the exam.\nWe bought sufficient food.\n")
    data = ("--sources", write("in.txt", sources), "--refs")
    assert cli("evaluate", "--outputs", outputs, *data, first, second).out.startswith(
        "sari        60.0"
    )
    assert cli("compare", outputs, *data, second, first, "--out", "out").status == 0
    assert (
        "sentence 2 of in.txt has only blank"
        in cli("evaluate", "--outputs", outputs, *data, second).err
    )
