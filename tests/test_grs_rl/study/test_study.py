import csv
import io
import json
from pathlib import Path

import pytest

from grs_rl.systems.result import Result
from tests.test_docs import ROOT, commands

# A source, and the outputs of the systems "bold" and "shy".
SENTENCES = [
    ("We purchase bread; it’s fresh.", "We buy bread; it’s fresh.", "We buy  bread; it’s fresh."),
    ('The "old" café, long shut, fell.', "The café rose.", 'the " old " café , long shut , fell .'),
    ("They commenced work.", "They work began.", "They started work."),
    ("It is so.", "It is so.", "It is so."),
]
# What each of the two raters makes of a rewrite.
LABELS = {
    "We buy bread; it’s fresh.": "HH",
    "The café rose.": "MM",
    "They work began.": "BM",
    "They started work.": "HN",
}
NEW = ("study", "new", "bold.txt", "shy.txt", "--sources", "in.txt", "--out", "out")
REPORT = ("study", "report", "out")
FIRST = Path("out/sheets/rater-1.csv")


@pytest.fixture(autouse=True)
def files(write):
    for name, texts in zip(("in", "bold", "shy"), zip(*SENTENCES, strict=True), strict=True):
        write(f"{name}.txt", "\n".join(texts))


def rows_of(path):
    return list(csv.reader(io.StringIO(Path(path).read_text(encoding="utf-8-sig"))))


def save(path, rows, encoding="utf-8", **dialect):
    with Path(path).open("w", encoding=encoding, errors="replace", newline="") as file:
        csv.writer(file, **dialect).writerows(rows)


@pytest.fixture
def filled(cli):
    """Both raters have answered. It gives the first one's rows, in the order of their sources."""
    assert cli(*NEW).status == 0
    for at in (1, 0):
        header, *rows = rows_of(path := f"out/sheets/rater-{at + 1}.csv")
        rows = sorted(([*row[:3], LABELS[row[2]][at]] for row in rows), key=lambda r: r[1:3])
        save(path, [header, *rows])
    return [header, *rows]


def results():
    found = json.loads(Path("out/results.json").read_text())
    return found | {row["name"]: row for row in found["systems"]}


def test_a_sheet_has_each_distinct_rewrite_once_and_no_copy_or_system(cli):
    assert "has 4 rows to rate" in cli(*NEW).err
    header, *rows = rows_of(FIRST)
    assert header == ["item", "source", "rewrite", "label"]
    assert sorted(row[2:] for row in rows) == [[rewrite, ""] for rewrite in sorted(LABELS)]
    assert FIRST.read_bytes().startswith(b"\xef\xbb\xbfitem,")
    given = {path.name: path.read_text(encoding="utf-8") for path in FIRST.parent.iterdir()}
    assert sorted(given) == ["guide.md", "rater-1.csv", "rater-2.csv"]
    assert [name for name, text in given.items() if "bold" in text or "shy" in text] == []
    assert "| H | Is right, and is noticeably easier to read |" in given["guide.md"]


def test_orders_tell_nothing_and_follow_the_seed(cli, write):
    for name in ("in", "bold", "shy"):
        write(f"{name}.txt", "\n".join(f"Line {number} is {name}." for number in range(200)))
    runs = {"a": ("bold.txt", "shy.txt"), "b": ("shy.txt", "bold.txt")}
    runs["c"] = (*runs["a"], "--seed", 1)
    for out, given in runs.items():
        cli("study", "new", *given, "--sources", "in.txt", "--sample", 100, "--out", out)
    a, b, c = (rows_of(f"{out}/sheets/rater-1.csv")[1:] for out in runs)
    other = rows_of("a/sheets/rater-2.csv")[1:]
    assert a == b != other
    assert sorted(a) == sorted(other)
    assert {row[1] for row in a} != {row[1] for row in c}
    assert [row[1] for row in a[::2]] == [row[1] for row in a[1::2]]
    assert len(a) == 200
    assert 35 < sum("bold" in row[2] for row in a[::2]) < 65
    assert 35 < sum("bold" in row[2] for row in a if row[0].endswith("-1")) < 65


def test_rates_are_the_raters_mean_as_shares_of_all_sentences(cli, filled):
    printed = cli(*REPORT, "--columns", "helped", "harmed", "harmed_interval")
    found = results()
    keys = ("helped", "harmed", "no_simpler", "broken", "changed_meaning", "copy_rate")
    assert [found["bold"][key] for key in keys] == [0.25, 0.5, 0, 0.125, 0.375, 0.25]
    assert [found["shy"][key] for key in keys] == [0.375, 0, 0.125, 0, 0, 0.5]
    # No harmed sentence is drawn in one resample of 16, and the test has two sides.
    assert found["bold"]["harmed_p_values"]["shy"] == pytest.approx(2 / 16, abs=0.02)
    assert found["agreement"] == {
        "label": {"alike": 0.5, "alpha": pytest.approx(1 - 4 * 7 / 44)},
        "helped": {"alike": 0.75, "alpha": pytest.approx(1 - 2 * 7 / 30)},
        "harmed": {"alike": 1, "alpha": 1},
    }
    assert (
        "shy has the highest share helped, 37.50%. Its lead of 12.5 percentage points"
        in printed.out
    )
    assert "shy has the lowest share harmed, 0.00%." in printed.out
    assert "4 sentences are too few" in printed.err
    assert Path("out/table.tex").read_text().splitlines()[2:5] == [
        r"System & Helped \% & Harmed \% & Harmed interval \\",
        r"\midrule",
        r"bold & 25.00 & 50.00 & 0.00-100.00 \\",
    ]
    ratings = list(map(json.loads, Path("out/ratings.jsonl").read_text().splitlines()))
    assert [each["label"] for each in ratings if each["system"] == "shy"] == [
        *("helped", "helped", "copy", "copy", "helped", "no simpler", "copy", "copy")
    ]


def test_scales_are_asked_of_copies_too(cli, refused):
    cli(*NEW, "--questions", "label", "simplicity", "--raters", "First", "Second")
    assert "If a row's N is filled in already" in Path("out/sheets/guide.md").read_text()
    for rater, best in (("First", "5"), ("Second", "4,0")):
        header, *rows = rows_of(path := f"out/sheets/{rater}.csv")
        assert sorted(row[0][:2] for row in rows if row[3] == "N") == ["s2", "s4"]
        save(path, [header, *([*r[:3], r[3] or "H", "3.0" if r[3] else best] for r in rows)])
    cli(*REPORT)
    assert [results()[name]["simplicity"] for name in ("bold", "shy")] == [4.125, 3.75]
    assert results()["agreement"]["label"] == {"alike": 1, "alpha": None}
    save(path, [header, *([*row[:3], "H", "4.5"] for row in rows)])
    assert "row 2: unknown simplicity '4.5'; write one of 1, 2, 3, 4, 5" in refused(*REPORT)
    assert cli(*REPORT, "--raters", "First").status == 0
    assert (results()["bold"]["simplicity"], results()["agreement"]) == (4.5, {})


SAVED = {
    "semicolons and a BOM": lambda rows: save(FIRST, rows, "utf-8-sig", delimiter=";"),
    "tabs": lambda rows: save(FIRST, rows, delimiter="\t"),
    "sorted": lambda rows: save(FIRST, [rows[0], *rows[:0:-1]]),
    "case and spaces": lambda rows: save(FIRST, [[f" {c.swapcase()} " for c in r] for r in rows]),
    "a title and gaps": lambda rows: save(FIRST, [["Mine"], [], *rows[:2], [""] * 4, *rows[2:]]),
    "other columns": lambda rows: save(FIRST, [["note", *row[::-1]] for row in rows]),
    "answers alone": lambda rows: save(FIRST, [row[::3] for row in rows]),
    "lost letters": lambda rows: save(FIRST, rows, "ascii"),
    "spelled out": lambda rows: save(FIRST, [*rows[:-1], [*rows[-1][:3], "Helped"]]),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_sheet_reads_the_same_as_people_save_it(cli, filled, how):
    expected = cli(*REPORT).out
    SAVED[how](filled)
    result = cli(*REPORT)
    assert (result.status, result.out) == (0, expected), result.err


def test_raters_with_different_encodings(cli, refused, filled):
    expected = cli(*REPORT).out
    save(FIRST, filled, "cp1252")
    save("out/sheets/rater-2.csv", rows_of("out/sheets/rater-2.csv"), "utf-8-sig")
    assert "rater-1.csv is not UTF-8 text; name its encoding with --encoding" in refused(*REPORT)
    assert cli(*REPORT, "--encoding", "cp1252").out == expected


def changed(rows, column, *cells):
    edited = zip(rows[1:], cells, strict=False)
    edited = [[*row[:column], cell, *row[column + 1 :]] for row, cell in edited]
    return [rows[0], *edited, *rows[1 + len(cells) :]]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda r: changed(r, 3, "X"), "row 2: unknown label 'X'; write one of H, N, B, M"),
        (lambda r: changed(r, 3, "H", " ", ""), "has no label (and 1 more); write one of H, N"),
        (lambda r: changed(r, 3, *[""] * 4), "has no answers: save the filled sheet there"),
        (lambda r: changed(r, 0, "s9-1"), "row 2: this study has no item 's9-1'"),
        (lambda r: changed(r, 0, r[1][0], r[3][0], r[2][0]), "row 3: the rewrite is not that of"),
        (lambda r: changed(r, 2, "The café fell."), "row 2: the rewrite is not that of"),
        (lambda r: r[:-1], "lacks the row of s1-1; put it back"),
        (lambda r: [*r, r[-1]], "s1-1 is in row 5 and row 6; keep one"),
        (lambda r: [row[:3] for row in r], "needs one column 'label', and has 0"),
        (lambda r: [[*row, row[3]] for row in r], "needs one column 'label', and has 2"),
    ],
)
def test_a_faulty_sheet_gets_one_line(refused, filled, change, message):
    save(FIRST, change(filled))
    assert message in refused(*REPORT)
    assert not Path("out/results.json").exists()


def test_text_is_never_a_formula_or_a_date(cli, write):
    texts = ["=1+1", "+A1", "-2 is low", "@SUM(A1)", "\t=cmd|x", "1/2", "3 May", "So;=A1"]
    write("in.txt", "\n".join(["=A1"] * len(texts)))
    write("bold.txt", "\n".join(texts))
    cli("study", "new", "bold.txt", "--sources", "in.txt", "--raters", 1, "--out", "out")
    header, *rows = rows_of(FIRST)
    assert [row[1:3] for row in sorted(rows)] == [
        *(["'=A1", f"'{text.strip()}"] for text in texts[:-1]),
        ["'=A1", "'So;'=A1"],
    ]
    save(FIRST, [header, *([*(cell.lstrip("'") for cell in row[:3]), "m"] for row in rows)])
    cli(*REPORT)
    assert results()["bold"]["harmed"] == 1


def test_sheets_with_semicolons(cli):
    cli(*NEW, "--semicolons")
    lines = FIRST.read_text(encoding="utf-8-sig").splitlines()
    assert lines[0] == "item;source;rewrite;label"
    assert 's1-1;"We purchase bread; it’s fresh.";"We buy bread; it’s fresh.";' in lines


def test_nothing_is_overwritten(refused, filled):
    assert "out is not empty, and a study overwrites nothing" in refused(*NEW)
    assert rows_of(FIRST) == filled


def test_other_mistakes(refused, filled):
    elsewhere = (*NEW[:-1], "other")
    assert "in.txt has only 4 sentences; lower --sample" in refused(*elsewhere, "--sample", 5)
    assert "'../x' needs plainer letters" in refused(*elsewhere, "--raters", "../x", "Second")
    assert "two raters are called 'second'" in refused(*elsewhere, "--raters", "Second", "second")
    assert "nothing to rate" in refused("study", "new", "identity", *elsewhere[4:])
    assert "other has no key.json" in refused("study", "report", "other")
    assert "unknown rater 'Second'" in refused(*REPORT, "--raters", "Second")
    assert "unknown column 'sari'" in refused(*REPORT, "--columns", "sari")
    FIRST.unlink()
    assert "rater-1.csv is missing" in refused(*REPORT)


def test_a_system_is_run_only_on_the_sample(cli, tiny, monkeypatch):
    seen = []

    def simplify(sources):
        seen.extend(sources)
        return [Result(source, "so it is.") for source in sources]

    monkeypatch.setattr("grs_rl.comparison.entries.build_system", lambda _: simplify)
    result = cli("study", "new", tiny.bart, *NEW[4:], "--sample", 2)
    assert sorted(seen) == sorted(row[1] for row in rows_of(FIRST)[1:])
    assert len(seen) == 2
    assert "writes in lower case, by which raters can tell it apart" in result.err


def test_the_manuals_study(cli, corpora, tiny, monkeypatch):
    def simplify(sources):
        return [Result(source, source) for source in sources]

    monkeypatch.setattr("grs_rl.comparison.entries.build_system", lambda _: simplify)
    new, report = commands(ROOT / "docs" / "study.md")
    assert "Terms: CC BY-NC 4.0." in cli(*new, f"--set=policy:model={tiny.bart}").err
    for path in Path("runs/study/sheets").glob("*.csv"):
        header, *rows = rows_of(path)
        save(path, [header, *([*row[:3], "h"] for row in rows)])
    assert cli(*report).out.startswith("asset: 100 sentences, rated by first, second")
    assert "policy & 0.00 &" in Path("runs/study/table.tex").read_text()
