"""Every command takes tables as people save them, and gives back what it does not change."""

import csv
import io
import json
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.tiny import SENTENCES, SHORTENED

IDENTITY = ("simplify", "--system", "identity", "--column", "text", "-i")
CELLS = st.text(st.sampled_from('ab ,;"\n'), max_size=6)


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("t.csv", 'id,text\n1,"a, b\nc"\n2\n', 'id,text,simplified\n1,"a, b\nc","a, b\nc"\n2,,\n'),
        ("t.csv", "Title\r\nText;n\r\na, b;1", "Title\nText;n;simplified\na, b;1;a, b\n"),
        ("t.csv", "\ufefftext\né\n", "\ufefftext,simplified\né,é\n"),
        ("t.csv", 'n,text\n"1\r\n2",a\n', 'n,text,simplified\n"1\r\n2",a,a\n'),
        ("t.csv", '"id\nno.",text\n1,a\n', '"id\nno.",text,simplified\n1,a,a\n'),
        ("t.csv", "text\n=1+1\n @x\n", "text,simplified\n=1+1,'=1+1\n @x,' @x\n"),
        ("t.csv", "text,simplified\na,b\n", "text,simplified,simplified_new\na,b,a\n"),
        ("t.tsv", 'text\tn\n"a" b\t"1"\n', 'text\tn\tsimplified\n"a" b\t"1"\t"a" b\n'),
        ("t.tsv", 'n\ttext\n1\t"a\n2\tb"\n', 'n\ttext\tsimplified\n1\t"a\t"a\n2\tb"\tb"\n'),
        ("t.tsv", 'n\ttext\n1\t"a\nb"\n', 'n\ttext\tsimplified\n1\t"a\nb"\t"a\nb"\n'),
        ("t.tsv", "text\na, b\n", "text\tsimplified\na, b\ta, b\n"),
        ("r.tsv", '"text"\t"n"\n"a\tb"\t"1"\n', '"text"\t"n"\t"simplified"\n"a\tb"\t"1"\t"a\tb"\n'),
        ("t.jsonl", '{"text": "é", "n": [1]}\n\n', '{"text": "é", "n": [1], "simplified": "é"}\n'),
        ("t.json", '{"text": "é"}\n', '{"text": "é", "simplified": "é"}\n'),
        (
            "t.jsonl",
            '{"n":12345678901234567.89,"n":1e400,"text":"a"}',
            '{"n":12345678901234567.89,"n":1e400,"text":"a", "simplified": "a"}\n',
        ),
    ],
)
def test_a_table_keeps_every_field_and_gains_one(cli, write, name, content, expected):
    assert cli(*IDENTITY, write(name, content)).out == expected


def test_repeated_and_empty_headings_lose_no_value(cli, write):
    table = write("t.csv", "n,n,,,n_2,text\n1,2,3,4,5,a\n")
    expected = {
        "n": "1",
        "n_3": "2",
        "": "3",
        "_2": "4",
        "n_2": "5",
        "text": "a",
        "simplified": "a",
    }
    assert json.loads(cli(*IDENTITY, table, "--format", "jsonl").out) == expected


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=60)
@given(st.lists(st.tuples(CELLS, CELLS), max_size=4), st.sampled_from(",\t"))
def test_what_a_spreadsheet_writes_is_read_as_it_was_meant(cli, write, rows, delimiter):
    saved = io.StringIO()
    csv.writer(saved, delimiter=delimiter).writerows([("text", "note"), *rows])
    printed = cli(*IDENTITY, write("t.tsv", saved.getvalue()), "--format", "jsonl").out
    read = [(row["text"], row["note"]) for row in map(json.loads, printed.splitlines())]
    assert read == [row for row in rows if "".join(row).strip()]


def test_excels_unicode_text(cli, refused, write):
    table = write("t.txt", 'n\ttext\r\n1\t"Oui, é."\r\n'.encode("utf-16"))
    assert "utf-16" in refused(*IDENTITY, table)
    printed = cli(*IDENTITY, table, "--encoding", "utf-16", "--format", "jsonl").out
    assert json.loads(printed) == {"n": "1", "text": "Oui, é.", "simplified": "Oui, é."}


@pytest.fixture
def measures(cli, write):
    """What `evaluate`, `score` and `compare` say of two files."""
    write("refs.txt", f"{SHORTENED}\n- It is so.\n")
    write("r.yaml", "experts: {compression: {kind: compression}}")

    def measure(sources, outputs, *options):
        data = ("--sources", sources, *options)
        evaluated = cli("evaluate", *data, "--outputs", outputs, "--refs", "refs.txt", "--json")
        scored = cli("score", *data, "--outputs", outputs, "--reward", "r.yaml")
        assert cli("compare", outputs, *data, "--out", "out").status == 0
        compared = Path("out/outputs", Path(outputs).stem + ".txt").read_text()
        return json.loads(evaluated.out) | {"signature": ""}, scored.out, compared

    return measure


@pytest.mark.parametrize(
    ("given", "made", "options"),
    [
        ("in.txt", "made.jsonl", "--format jsonl"),
        ("in.txt", "made.txt", "--format jsonl"),
        ("in.csv", "made.csv", "--column text"),
        ("in.tsv", "made.tsv", "--column text"),
        ("in.csv", "made.jsonl", "--column text --format jsonl"),
    ],
)
def test_simplifys_own_output_is_scored_as_its_text(
    cli, write, measures, parrot, given, made, options
):
    write("in.txt", f"{SENTENCES[1]}\n- 12\n")
    write("in.csv", f'\ufeffid,Text\r\n1,"{SENTENCES[1]}"\r\n,\r\n2,- 12\r\n')
    write("in.tsv", f'id\ttext\n1\t"{SENTENCES[1]}"\n2\t- 12\n')
    expected = measures("in.txt", write("plain.txt", f"{SHORTENED}\n- 12\n"))
    system = ("--system", parrot, "--set", "safety_net=false")
    cli("simplify", *system, "-i", given, "-o", made, *options.split())
    assert measures(given, made) == measures(made, made) == expected


def test_columns_that_cannot_be_guessed_are_asked_for(refused, write, measures):
    expected = measures(write("a.txt", "A b c.\nD, e.\n"), write("b.txt", "A b.\nD.\n"))
    table = write("t.csv", 'source,text,mine\nPost,A b c.,A b.\nSun,"D, e.",D.\n')
    assert "--source-column" in refused("score", "--sources", table, "--outputs", "b.txt")
    for unclear in ("a,b\n1,2\n", "simple\nA b.\n", 'id,easy\n1,"A\nb."\n', "text,mine\nA.,B.\n"):
        other = write("u.csv", unclear)
        assert "--output-column" in refused("score", "--sources", "a.txt", "--outputs", other)
        assert "--ref-column" in refused(
            "evaluate", "--sources", "a.txt", "--outputs", "b.txt", "--refs", other
        )
    assert measures(table, table, "--source-column", "text", "--output-column", "mine") == expected


def test_a_blank_row_is_an_empty_output_where_one_is_missing(write, measures):
    sources = write("a.txt", "A b c.\nD, e.\n")
    assert measures(sources, write("b.csv", "text\n\nD.\n")) == measures(
        sources, write("b.txt", "\nD.\n")
    )


def test_plain_lines_under_a_tables_name_are_still_lines(write, measures):
    sources, lines = write("a.txt", "A b c.\nD, e.\n"), "A, b.\nD.\n"
    assert measures(sources, write("b.csv", lines)) == measures(sources, write("b.txt", lines))


def test_what_is_not_text_is_not_trained_on(cli, write, tiny):
    values = [SENTENCES[0], 42, None, ["a"], SENTENCES[1]]
    table = write("t.jsonl", "".join(json.dumps({"text": value}) + "\n" for value in values))
    result = cli("select", "-i", table, "--classifier", tiny.roberta, "--threshold", 0)
    assert result.out.splitlines() == SENTENCES[:2]
    assert "left out 3 row(s) without text, from line 2 on" in result.err
