"""Files as people write and paste them, through `simplify` with a glossary and through `check`."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from grs_rl.data.sentences import iter_sentences
from grs_rl.documents import grading
from grs_rl.jobs.output import Output
from grs_rl.systems.result import Result
from tests.word_files import replacing, run, word_file

TERMS = "term,replacement\npurchase,buy\nprior to,before\nsufficient,enough\nterminate,end\n"
SQL = "SELECT a FROM purchase WHERE b = 1;"
WE = "We ⟦purchase→buy⟧ it."


@pytest.fixture
def simplify(cli, write):
    command = ("simplify", "--system", "identity", "--glossary", write("terms.csv", TERMS))
    return lambda name, content, *flags: cli(*command, "-i", write(name, content), *flags)


@pytest.fixture
def edits(simplify):
    """In the text, `⟦old→new⟧` is an edit that must be made. All else must stay."""

    def check(name, marked, *flags):
        source, expected = (re.sub(r"(?s)⟦(.*?)→(.*?)⟧", side, marked) for side in (r"\1", r"\2"))
        assert simplify(name, source, *flags).out == expected

    return check


@pytest.fixture
def scripted(monkeypatch):
    return lambda system: monkeypatch.setattr(
        "grs_rl.cli.simplifying.build_system", lambda _: system
    )


def records(done):
    return list(map(json.loads, done.out.splitlines()))


@pytest.mark.parametrize("name", ["a.rst", "a.TEX", "a.adoc", "a.srt", "a.py", "a.xml"])
def test_markup_that_we_cannot_parse_is_refused(refused, write, name):
    for command in (("simplify", "--system", "identity"), ("check",)):
        assert "give it on standard input or name it .txt" in refused(
            *command, "-i", write(name, SQL)
        )


def test_jsonl_may_be_named_json(simplify):
    [row] = records(simplify("a.json", '{"text": "We purchase it."}\n', "--column", "text"))
    assert row["simplified"] == "We buy it."


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.mdx", f"---\na: We purchase it.\n---\n\n```sql\n{SQL}\n```\n\n{WE}\n"),
        ("a.mdx", f"export function f() {{\n  a();\n\n  return we.go(a, purchase, b);\n}}\n\n{WE}"),
        (
            "a.mdx",
            f"{{/* We purchase it.\n\nWe purchase it. */}}\n\n{WE} It is {{a({{}}) + purchase}}.",
        ),
        (
            "a.mdx",
            f'<Tabs\n  a={{[{{b: "We purchase it."}}]}}>\n  <Tab>\n\n    {WE}\n\n  </Tab>\n</Tabs>',
        ),
        ("a.mdx", f"<Tab>\n```sql\n{SQL}\n```\n{WE}\n</Tab>\n\n<CodeBlock>\n{SQL}\n</CodeBlock>"),
        ("a.md", f'import {{ a }} from "b";\nexport const c = () => purchase(a, the);\n\n{WE}'),
        ("a.md", f"import duties apply as we ⟦purchase→buy⟧ it.\n\n<div>\n```\n{SQL}\n```\n</div>"),
        ("a.md", f"{{% highlight sql %}}\n{SQL}\n\n{SQL}\n{{% endhighlight %}}\n{WE}"),
        ("a.md", f"{WE}\n{{{{< highlight sql >}}}}\n{SQL}\n{{{{< /highlight >}}}}\n{WE}"),
        ("a.md", f'{{{{< figure\n  src="a"\n  caption=we purchase it for the day.\n>}}}}\n{WE}'),
        (
            "a.md",
            f"Use `{{% raw %}}`. {WE}\n\nUse `{{% endraw %}}`.",
        ),
        ("a.md", f"(purchase)=\n{WE}\n\n:::{{code-block}} sql\n{SQL}\n:::\n"),
        ("a.md", f"> [!purchase] Read this first\n> {WE}\n"),
        ("a.html", f"---\na: {SQL}\n---\n<p>{WE}</p>"),
        ("a.html", f"{{% highlight sql %}}\n{SQL}\n{{% endhighlight %}}<p>{WE}</p>"),
    ],
)
def test_code_stays_while_the_prose_beside_it_changes(edits, name, text):
    edits(name, text)


@pytest.mark.parametrize(
    "text",
    [
        f'!!! note "We purchase it."\n\n    {WE}\n\n        {SQL}\n\n    ???+ tip\n        {WE}\n',
        f'=== "Tab"\r\n\r\n    {WE}\r\n',
        f"# Visit\r\r{WE}\r\r```\r{SQL}\r```\r",
    ],
)
def test_admonitions_and_old_mac_lines_are_prose(edits, text):
    edits("a.md", text)


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html"])
@pytest.mark.parametrize(
    "text",
    [
        "We ex\xadterminate pests and ⟦pur\xadchase→buy⟧ traps.\n",
        "We have ⟦suﬃcient→enough⟧ staﬀ.\n",
    ],
)
def test_pasted_words_are_found_and_the_rest_keep_their_spelling(edits, name, text):
    edits(name, text)


def test_a_glossary_may_be_pasted_too(cli, write):
    terms = write("g.csv", "term,replacement\nsuﬃcient,ﬁne\n")
    done = cli("simplify", "--system", "identity", "--glossary", terms, "It is sufficient.")
    assert done.out == "It is fine.\n"


def test_a_model_reads_clean_text(cli, scripted):
    seen = []
    scripted(
        replacing({"commence": "begin", "The office signs it": "It is signed by the office"}, seen)
    )
    done = cli("simplify", "WE COMMENCE AT THE NHS, AND I DON'T.", "The oﬃce signs it.")
    assert seen == ["We commence at the NHS, and I don't.", "The office signs it."]
    assert done.out == "WE BEGIN AT THE NHS, AND I DON'T.\nIt is signed by the oﬃce.\n"


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html"])
def test_check_reads_pasted_text_as_clean_text(cli, write, name):
    clean = "The examination was postponed. We have sufficient financial benefits."

    def report(text):
        return cli("check", "-i", write(name, text), "--json").out.lower()

    assert [flag["text"] for flag in json.loads(report(clean))["flags"]][:2] == [
        "examination",
        "was postponed",
    ]
    for pasted in (clean.replace("in", "\xadin"), clean.replace("fi", "ﬁ"), clean.upper()):
        assert report(pasted) == report(clean)


def test_jargon_is_english(edits):
    edits(
        "a.txt",
        "⟦Purchase→Buy⟧ 40 mg enoxaparin daily.\n⟦Terminate→End⟧ apixaban preoperatively.\n",
    )


@pytest.mark.parametrize("name", ["a.txt", "a.md"])
def test_what_is_passed_over_is_marked_and_counted(simplify, name):
    texts = ["# Our purchase", "Wir gehen heute nicht nach Hause.", "“We purchase it.”", "We go."]
    done = simplify(name, "\n\n".join(texts), "--format", "jsonl")
    found = [record.get("skipped") for record in records(done) if record["source"]]
    assert found == ["heading", "not English", "quotation", None]
    assert done.err.endswith("unchanged: heading (1); not English (1); quotation (1)\n")


def test_locked_words_are_marked(simplify):
    pending = f'<w:ins w:id="1" w:author="A">{run("We purchase it.")}</w:ins>'
    letter = word_file(pending, pending + run(" We purchase it."))
    done = simplify("a.docx", letter, "--format", "jsonl")
    assert [(record["text"], record["skipped"]) for record in records(done)] == [
        ("We purchase it.", "locked"),
        ("We purchase it. We buy it.", "locked"),
    ]
    assert done.err.endswith("unchanged: locked (2)\n")


def test_a_resumed_job_counts_what_was_skipped_before(simplify, monkeypatch):
    job, write = ("a.txt", "A Title\n\n" + "We go.\n" * 300, "-o", "b.txt"), Output.write

    def interrupted(self, rows):
        write(self, rows)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(Output, "write", interrupted)
        simplify(*job)
    assert simplify(*job).err.splitlines() == [
        "resuming after 256 records",
        "warning: 1 line(s) had a sentence left unchanged: heading (1)",
    ]


@pytest.mark.parametrize("flags", [[], ["--unwrap"]])
@pytest.mark.parametrize(
    "text",
    [
        "• ⟦Purchase→Buy⟧ a ticket\n◦⟦Purchase→Buy⟧ it\n\uf0b7\t⟦Purchase→Buy⟧ a map\n",
        "Our purchase\n\nYou must:\n⟦Purchase→Buy⟧ a ticket\n⟦Purchase→Buy⟧ a map\n",
        "Our purchase\nWe will ⟦purchase→buy⟧\nthe house ⟦prior to→before⟧\nMay, as agreed.\n",
        "We go.\n" * 255 + "We will ⟦purchase→buy⟧\nthe house.\n",
    ],
    ids=range(4),
)
def test_bullets_and_wrapped_lines_are_not_headings(edits, text, flags):
    edits("a.txt", text, *flags)


def test_a_short_cell_is_no_heading(simplify):
    table = "text\nWould purchase again\nPurchase Order Form\n"
    rows = records(simplify("a.csv", table, "--column", "text", "--format", "jsonl"))
    assert [(row["simplified"], row.get("simplified_skipped")) for row in rows] == [
        ("Would buy again", None),
        ("Purchase Order Form", "heading"),
    ]


@pytest.mark.parametrize("ending", ['").]', '.")]', '")].'])
def test_a_fragment_gains_no_full_stop_inside_its_brackets(cli, scripted, ending):
    scripted(replacing({'")]': ending, "payable": "due"}))
    fragment = '[Total price payable for the shares (for example, "$12.50")]'
    assert cli("simplify", fragment).out == fragment.replace("payable", "due") + "\n"


@pytest.mark.parametrize(
    ("head", "codec"),
    [
        ('<meta charset="windows-1252">', "cp1252"),
        ('<META http-equiv=Content-Type content="text/html; charset=ISO-8859-1">', "cp1252"),
        ('<!-- <meta charset="utf-8"> --><meta charset=macintosh>', "mac-roman"),
        ("<meta charset=latin1>", "utf-8-sig"),
    ],
)
def test_a_page_is_read_as_it_declares(simplify, head, codec):
    page = head + "<p>We {} a café, not “a purchase”."
    simplify("a.html", page.format("purchase").encode(codec), "-o", "b.html")
    assert Path("b.html").read_bytes() == page.format("buy").encode(codec)


def test_a_named_encoding_outranks_the_pages_own(edits):
    edits("a.html", f"<meta charset=latin1><p>“Go.” {WE}", "--encoding", "utf-8")


@pytest.mark.parametrize(
    "text",
    [
        f"<table><tr><th translate=no>purchase<td>{WE}<td translate=no>a<tr><td>{WE}</table>",
        f"<table><thead translate=no><tr><td>a<tbody><tr><td>{WE}</table>",
        f"<dl><dt translate=no>a<dd>{WE}</dl><p translate=no>a<div>{WE}</div>",
        f"<ul><li translate=no><b>a<ul><li>We purchase it.</ul><li>{WE}</ul>",
    ],
)
def test_omitted_end_tags_end_where_a_browser_ends_them(edits, text):
    edits("a.html", text)


def test_a_tag_that_never_ends_is_dropped_and_not_searched_again(simplify):
    [record] = records(
        simplify("a.html", "<p>We purchase it. " + "<a " * 2000, "--format", "jsonl")
    )
    assert record["text"] == "We buy it."


def test_a_grade_reads_a_run_on_sentence_only_a_few_times(simplify, monkeypatch):
    read, count, text = [], grading.count, "We " + "terminate " * 500 + "it.\n"
    monkeypatch.setattr(grading, "count", lambda text: read.append(len(text)) or count(text))
    assert simplify("a.txt", text, "--grade", 5).out == text.replace("terminate", "end")
    assert sum(read) < 30 * len(text)


@pytest.mark.parametrize("name", ["a.txt", "a.md"])
@pytest.mark.parametrize(
    "text",
    [
        'We ⟦purchase→buy⟧ the "purchase" plan in the \'90s and ⟦purchase→buy⟧ more.\n',
        f"He wrote, ‘We didn’t purchase it. The tenants’ sons purchase it.’ {WE}\n",
        f"“We purchase it.\n\n“We purchase it,” he said. {WE}\n",
        f'He said, "We purchase it.\n\nWe purchase it.\n\nWe purchase it." {WE}\n',
        f'He said, "We purchase it.\n\n{WE}\n\nThe 5-inch "nail" is ⟦sufficient→enough⟧.\n',
        "Click Purchase storage to ⟦purchase→buy⟧ more.\n",
    ],
)
def test_quoted_words_stay(edits, name, text):
    edits(name, text)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.html", f"<p>It says <q>we <b>purchase</b> it</q>. {WE}<blockquote>We purchase it."),
        ("a.html", f"<p>Go to <b>Purchase storage</b>. {WE}<li><label>I purchase it.</label>"),
        ("a.md", "Click **Purchase storage** to **⟦purchase→buy⟧** more."),
        ("a.md", "Type *purchase*, or use the *purchase* button, to ⟦purchase→buy⟧ it."),
        ("a.md", "- **Purchase storage**: we ⟦purchase→buy⟧ it.\n- **⟦Purchase→Buy⟧ it now.**"),
    ],
)
def test_marked_quotations_and_labels_stay(edits, name, text):
    edits(name, text)


def test_a_label_in_word_stays(simplify):
    runs = run("Open ") + run("Pur", "<w:b/>") + run("chase storage", "<w:b/>")
    letter = word_file(runs + run(" to purchase more."))
    [record] = records(simplify("a.docx", letter, "--format", "jsonl"))
    assert record["text"] == "Open Purchase storage to buy more."
    assert (record["rejected"], record["taken_back"][0]["new"]) == (["quotation"], "Buy")


def test_a_quotation_keeps_its_opening_mark_and_may_move_whole(cli, scripted):
    moved = {"“Go”": "He said “Go”."}
    scripted(lambda texts: [Result(t, moved.get(t[:4], t.replace("“", ""))) for t in texts])
    done = cli("simplify", "He said, “We go. We stay.", "“Go” was said by him.")
    assert done.out == "He said, “We go. We stay.\nHe said “Go”.\n"


@pytest.mark.parametrize("rest", ["-o a.txt < a.txt", "-i a.txt >> a.txt", "< a.txt >> a.txt"])
def test_a_redirection_cannot_destroy_the_input(write, rest):
    path = write("a.txt", "precious\r\n")
    command = f'ulimit -f 100; "{sys.executable}" -m grs_rl simplify --system identity {rest}'
    done = subprocess.run(command, shell=True, capture_output=True, text=True)
    assert (done.returncode, path.read_bytes()) == (2, b"precious\r\n")
    assert "would destroy the input" in done.stderr


def test_training_reads_the_sentences_that_simplify_does(cli, write, scripted):
    seen, path = [], write("a.txt", "Lind et al. [2015] saw it in para. 3 too. We ﬁnd it.\n")
    scripted(replacing({}, seen))
    cli("simplify", "-i", path)
    expected = ["Lind et al. [2015] saw it in para. 3 too.", "We find it."]
    assert list(iter_sentences(path, None, "utf-8")) == seen == expected
