import pytest

from grs_rl import UsageError
from grs_rl.data.corpora import detokenise
from grs_rl.data.parallel import Reader
from grs_rl.data.tables import read_columns
from grs_rl.storage.files import read_lines

NAMES = [["text"], ["label"]]


@pytest.mark.parametrize("content", ["a\n\nb\n", "\ufeffa\r\n\r\nb", "a\r\rb\r"])
def test_line_endings_and_boms(write, content):
    assert read_lines(write("f.txt", content)) == ["a", "", "b"]


def test_only_line_endings_end_a_line(write):
    assert read_lines(write("f.txt", "a\u2028b\x0cc\x85d\n")) == ["a\u2028b\x0cc\x85d"]


def test_extra_blank_last_lines_are_not_sentences(write):
    assert Reader().sources(write("a", "x\ny\n\n")) == ["x", "y"]
    assert Reader().outputs(write("b", "p\n\n\n\n"), 2, "a") == ["p", ""]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("f.csv", 'text,label\n"Yes, ""go"".",1\nNo.,0\n'),
        ("f.csv", '\ufeffMy export\r\n\r\nID; LABEL ;Text\r\n7;1;"Yes, ""go""."\r\n;;\r\n8;0;No.'),
        ("f.tsv", 'Yes, "go".\t1\n\nNo.\t0\n'),
        ("f.txt", 'A title\n"Yes, ""go""."\t1\nNo.\t0\n'),
        ("cola.tsv", 'gj04\t1\t\tYes, "go".\ngj04\t0\t*\tNo.'),
        ("f.jsonl", '{"Text": "Yes, \\"go\\".", "label": 1}\n\n{"label": 0, "text": "No."}'),
    ],
)
def test_tables_as_people_save_them(write, name, content):
    assert list(read_columns(write(name, content), NAMES)) == [['Yes, "go".', "1"], ["No.", "0"]]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("f.csv", "a,b,c\n1,2,3\n", "expected a header with 'text' and 'label'"),
        ("f.csv", "text,label\nalone\n", "row 2: .* too few columns"),
        ("f.csv", "text,label\nYes, go.,1\n", "row 2: more cells than"),
        ("f.csv", 'text,label\n"open,1\nNo.,0\n', "broken quoting"),
        ("f.jsonl", "[1]", "line 1: not a JSON object"),
    ],
)
def test_ambiguous_tables_are_refused(write, name, content, message):
    with pytest.raises(UsageError, match=message):
        list(read_columns(write(name, content), NAMES))


def test_detokenise():
    tokenised = "`` It -LRB- Ann 's -rrb- did n't cost $ 5 , '' he said ."
    assert detokenise(tokenised) == "\"It (Ann's) didn't cost $5,\" he said."
