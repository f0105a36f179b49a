import json
import subprocess
import sys

import pytest

TEXT = "Your pay\n\nYour remuneration was sent on Monday. We hope that it helps.\n"


def test_a_report_lists_the_flags_and_then_the_grade(cli, write):
    assert cli("check", "-i", write("a.txt", TEXT)).out.splitlines() == [
        "paragraph 2: hard word: remuneration",
        "paragraph 2: passive: was sent",
        "grade 3.7: 11 word(s) in 2 sentence(s); 0 long, 1 hard word(s), 1 passive(s)",
    ]


@pytest.mark.parametrize(
    ("name", "content", "flags"),
    [
        ("a.txt", TEXT, []),
        ("a.txt", "\ufeff" + TEXT.replace("\n", "\r\n"), []),
        ("a.txt", TEXT.encode("utf-16"), ["--encoding", "utf-16"]),
        ("a.txt", TEXT.replace("was sent", "was\nsent"), ["--unwrap"]),
        ("a.md", "# " + TEXT.replace("Monday", "**Monday**") + "\n```\nx = y\n```\n", []),
        ("a.md", "# " + TEXT.replace("that", "`kubectl promulgate`"), []),
    ],
)
def test_json_is_the_same_however_the_text_was_saved(cli, write, name, content, flags):
    assert json.loads(cli("check", "-i", write(name, content), "--json", *flags).out) == {
        "grade": 3.7,
        "words": 11,
        "sentences": 2,
        "flags": [
            {"paragraph": 2, "kind": "hard_word", "start": 5, "end": 17, "text": "remuneration"},
            {"paragraph": 2, "kind": "passive", "start": 18, "end": 26, "text": "was sent"},
        ],
    }


def test_a_tables_short_cells_leave_the_grade_alone(cli, write):
    table = "\n| Day | Pay |\n|---|---|\n" + "| Monday | Ten pounds |\n" * 20
    path = write("a.md", f"# {TEXT}{table}")
    assert json.loads(cli("check", "-i", path, "--json").out)["grade"] == 3.7


def test_what_is_no_prose_is_refused(refused, write):
    assert "a.txt has no prose" in refused("check", "-i", write("a.txt", "\n...\n"))
    assert "a.csv is a table" in refused("check", "-i", write("a.csv", "id,text\n"))
    assert "b.txt: No such file" in refused("check", "-i", "b.txt")


def test_it_reads_a_pipe_and_needs_no_torch():
    command = [sys.executable, "-X", "importtime", "-m", "grs_rl", "check", "--json"]
    done = subprocess.run(command, input=TEXT, capture_output=True, text=True)
    assert json.loads(done.stdout)["words"] == 11
    assert " torch" not in done.stderr


def test_no_part_of_an_address_is_a_hard_word(cli, write):
    path = write("a.txt", "See https://a.org/b?c=remuneration or {{ net_remuneration }} now.")
    assert json.loads(cli("check", "-i", path, "--json").out)["flags"] == []
