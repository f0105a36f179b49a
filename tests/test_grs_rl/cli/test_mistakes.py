"""A user's mistake gives one line that names the cause, and leaves nothing behind."""

import shlex
from pathlib import Path

import pytest


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("simplfy", "invalid choice: 'simplfy'"),
        ("simplify -i gone.txt", "gone.txt: no such file"),
        ("simplify a -i two.txt", "either TEXT or --input"),
        ("simplify a --system polcy", "unknown system 'polcy'; did you mean 'policy'?"),
        ("simplify a --set beam=2", "nearest valid one is 'beams'"),
        ("simplify a --set model=./gone", "./gone: no such model folder"),
        ("simplify a --set 'model=not a name'", "cannot fetch the model 'not a name'"),
        ("simplify a --system .", "is not a model, an adapter or a run folder"),
        ("simplify a --set device=tpu", "the device 'tpu' is not available"),
        ("simplify a -o gone/out.txt", "gone: no such folder"),
        ("simplify -i t.csv", "name the text's column with --column"),
        ("simplify -i t.csv --column body", "no column 'body'; it starts with 'text,label'"),
        ("simplify -i two.txt --encoding klingon", "unknown encoding 'klingon'"),
        ("score --sources two.txt --outputs one.txt", "one.txt has 1 lines, but two.txt has 2"),
        ("score --sources one.txt --outputs latin.txt", "latin.txt is not UTF-8"),
        ("score --sources one.txt --outputs one.txt --reward x", "unknown reward 'x'"),
        ("evaluate --outputs one.txt", "either --test-set, or --sources"),
        ("evaluate --outputs one.txt --sources one.txt", "SARI needs references"),
        ("evaluate --outputs one.txt --test-set aset", "did you mean 'asset'?"),
        ("evaluate --outputs one.txt --sources one.txt --refs two.txt", "two.txt has 2 lines"),
        ("evaluate --outputs one.txt --test-set asset --data-dir gone", "gone does not exist"),
        ("evaluate --outputs one.txt --test-set newsela --data-dir .", "Expected one of: V0V4_"),
        ("train pop --out run", "unknown recipe 'pop'"),
        ("train ppo --out run --steps 0", "a whole number above 0"),
        ("train ppo --out run --input gone.txt", "gone.txt: No such file"),
        ("train ppo --out run --input empty.txt", "empty.txt has no sentences"),
        ("train mlm --out run --input latin.txt", "latin.txt is not UTF-8"),
        ("train ppo --out run --input one.txt --set model=./gone", "no such model folder"),
        ("train paraphraser --out run --input one.txt", "'source' and 'paraphrase'"),
        ("train simplicity --out run --input t.csv", "needs sentences of both labels"),
        ("train simplicity --out run --set data.simple=one.txt", "set both"),
        ("select -i empty.txt", "no sentences to select from"),
        ("compare two.txt --sources one.txt --out run", "two.txt has 2 lines, but one.txt has 1"),
        ("compare grss --sources one.txt --out run", "unknown system 'grss'"),
        ("compare gone.txt --sources one.txt --out run", "gone.txt: no such file or folder"),
        ("sweep grs max_step 1 2 --sources one.txt --out run", "nearest valid one is 'max_steps'"),
    ],
)
def test_mistakes(refused, write, command, cause):
    files = {"one.txt": "A b.\n", "two.txt": "A b.\nC d.\n", "empty.txt": "\n \n"}
    files |= {"latin.txt": b"caf\xe9\n", "t.csv": "text,label\nA b.,1\n"}
    for name, content in files.items():
        write(name, content)
    assert cause in refused(*shlex.split(command))
    assert {path.name for path in Path().iterdir()} == set(files)


def test_a_model_of_the_wrong_kind(refused, tiny):
    assert "cannot write a sentence" in refused("simplify", "a b", "--system", tiny.bert)


def test_running_out_of_memory_names_the_setting(refused, monkeypatch):
    def allocate(*_, **__):
        import torch

        torch.empty(2**60, dtype=torch.uint8)

    monkeypatch.setattr("grs_rl.cli.train.train", allocate)
    assert "lower micro_batch_size" in refused("train", "ppo", "--out", "run")
