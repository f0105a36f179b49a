"""Markdown, HTML and plain text, and what is refused."""

import re
import time
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from grs_rl.documents import formats
from grs_rl.documents.formats import is_document, open_document
from grs_rl.errors import UsageError
from grs_rl.systems.result import Result
from rewards.edits import Edit
from tests.word_files import PLAIN, replacing


def simplified(name, source, simplify=PLAIN, **options):
    document = open_document(name, source.encode(), **options)
    return document.save([result.edits for result in document.simplify(simplify)]).decode()


def cases(name, *sources):
    """In each, `⟦old→new⟧` is an edit that must be made. All else must stay."""
    edit = r"(?s)⟦(.*?)→(.*?)⟧"
    return [(name, re.sub(edit, r"\1", each), re.sub(edit, r"\2", each)) for each in sources]


@pytest.mark.parametrize(
    ("name", "source", "expected"),
    [
        *cases(
            "a.md",
            "We ⟦purchase→buy⟧ it **⟦prior to→before⟧** noon, and _⟦purchase→buy⟧_ more.",
            "The report was **subsequently** published.",
            "The report was **then⟦ subsequently→⟧** published.",
            "Go **⟦prior→before⟧**⟦ to→⟧ noon.",
            'Read [the ⟦purchase→buy⟧ guide](purchase_(1).md "purchase") ⟦prior to→before⟧ noon.',
            "See [the ⟦purchase→buy⟧][purchase] or [purchase] now.\n\n[purchase]: a.md",
            "Run `purchase --all` or <https://a.org/purchase> ⟦prior to→before⟧ noon.",
            "We ⟦purchase→buy⟧ {{ purchase }} from {% data purchase %} at $purchase (b + c)$.",
            r"We ⟦purchase→buy⟧ \(purchase\) and 2 * (purchase + h) of them, \*not\* more.",
            "We ⟦purchase→buy⟧[^1] it subsequently[^1] too.\n\n[^1]: We ⟦purchase→buy⟧ it.",
            "\ufeff---\r\nx: We purchase it.\r\n---\r\n\r\nWe ⟦purchase→buy⟧ é\r\nnow.\r\n",
            "# We purchase it.\n\n```\nWe purchase it.\n```\n\n    We purchase it.\n",
            "> We go there ⟦prior\n> to→before⟧ noon.  \n> We ⟦purchase→buy⟧ it &amp; go.",
            "- [ ] proof of the ⟦purchase→buy⟧\n  1. we ⟦purchase→buy⟧ it",
            "| A | B |\n|--|--|\n| a \\| b | we ⟦purchase→buy⟧ it |",
            "We ⟦purchase→buy⟧ <kbd>purchase</kbd> and ![purchase it](purchase.png) now.",
            '<p align="purchase">\nWe ⟦purchase→buy⟧ it.\n</p>',
            "{% note %}\nWe ⟦purchase→buy⟧ it.\n{% endnote %}",
        ),
        *cases(
            "a.HTML",
            "<p>Tell us <strong>⟦prior to→before⟧</strong> moving home.</p>",
            "<p title='We purchase it.'>We &amp; they ⟦purchase→buy⟧&nbsp;14 days&rsquo; food.",
            "<p>\r\n  We go ⟦prior\r\n  to→before⟧ noon<!-- We purchase it. -->.\r\n</p>",
            "<title>We purchase it.</title><script>a = 'We purchase it.' < 1</script>",
            "<h2>We purchase it.</h2><pre>We purchase it.</pre><ul><li>we ⟦purchase→buy⟧ it<li>A",
            "<p>We ⟦purchase→buy⟧ <code>purchase</code> and <i translate=no>purchase</i>.",
            "<p>We ⟦purchase→buy⟧ <?php echo $a->purchase ?> &# of them.",
            "<p>We ⟦pur→buy⟧<b></b>⟦chase→⟧ it.<br>It is <a href=x>subsequently</a> sold.",
            "<p>We go prior<br>to noon.",
        ),
        *cases("a.txt", "\ufeffWe purchase\r\n\r\n  1. We ⟦purchase→buy⟧ it.  \rGo prior\nto it."),
    ],
)
def test_only_the_edited_characters_change(name, source, expected):
    assert simplified(name, source) == expected


@pytest.mark.parametrize(
    ("name", "source", "sentences"),
    [
        (
            "a.md",
            "It was **not**\n[late](a).[^1] Run `a. B`.\n\n[^1]: x",
            "It was not late.|Run Zorbo.",
        ),
        (
            "a.html",
            "<p>It is 5 m<sup>2</sup> in all.<sup>3</sup> We <b>go</b>.",
            "It is 5 Zorbo in all.|We go.",
        ),
        (
            "a.md",
            "Lind et al. [2015] saw it in para. 3 too.",
            "Lind et al. [2015] saw it in para. 3 too.",
        ),
    ],
)
def test_the_model_reads_whole_sentences_without_markup(name, source, sentences):
    seen = []
    simplified(name, source, replacing({}, seen))
    assert seen == sentences.split("|")


def test_texts_and_headings():
    document = open_document("a.md", b"# A *b*\n\nRun `ls` now.\n\n```\nx\n```\n- proof of age")
    assert document.texts == ["A b", "Run ls now.", "proof of age"]
    assert document.headings == [True, False, False]


@pytest.mark.parametrize(
    ("source", "old", "new"),
    [
        ("It ended in\nabout 1. We left.", "about ", ""),
        ("We saw **(it)** here.", ") here", ")here"),
        ("We purchase **locally** now.", "purchase locally", "buy"),
        (
            "The form is **signed** by the tenant.",
            "form is signed by the tenant",
            "tenant signs the form",
        ),
        ("We like the house.", "house", "ho\nme"),
    ],
)
def test_an_edit_that_would_break_markup_is_taken_back(source, old, new):
    [result] = open_document("a.md", source.encode()).simplify(replacing({old: new}))
    assert (result.text, result.edits, result.rejected) == (result.source, (), ("markup",))
    assert len(result.taken_back) == 1


def test_new_text_is_never_markup():
    hostile = replacing({"house": "<b>&*x"})
    assert simplified("a.html", "We like the house.", hostile) == "We like the &lt;b&gt;&amp;*x."
    assert simplified("a.md", "We like the house.", hostile) == r"We like the \<b>&\*x."


def test_a_fragment_gains_no_capital_and_no_full_stop():
    def as_sentence(texts):
        return [
            Result(t, t.replace("purchase", "buy").capitalize().rstrip(":") + ".") for t in texts
        ]

    source = "You must purchase:\n\n- proof that you purchase it"
    assert simplified("a.md", source, as_sentence) == source.replace("purchase", "buy")


def test_curly_quotes_stay_curly():
    straighten = replacing({"’": "'", "“": '"', "”": '"', "purchase": "buy"})
    source = "We purchase the “best” of the day&rsquo;s food."
    assert simplified("a.html", source, straighten) == source.replace("purchase", "buy")


def test_a_long_element_with_many_edits_is_quick():
    began = time.process_time()
    assert simplified("a.html", "<i>" + "We purchase it. " * 500) == "<i>" + "We buy it. " * 500
    assert time.process_time() - began < 5


def test_any_subset_of_the_edits_can_be_saved():
    document = open_document("a.md", b"We purchase it *prior to* noon and subsequently leave.")
    [result] = document.simplify(PLAIN)
    assert [document.save([pair]).decode() for pair in combinations(result.edits, 2)] == [
        "We buy it *before* noon and subsequently leave.",
        "We buy it *prior to* noon and leave.",
        "We purchase it *before* noon and leave.",
    ]
    assert document.save([[Edit(15, 23, "")]]) == document.data


PIECES = [
    "we",
    "the",
    "purchase",
    "prior to",
    "subsequently",
    "it.",
    "1.",
    "\n",
    "\n\n",
    "\n> ",
    "\n- ",
]
PIECES += [
    "**prior",
    "to**",
    "*subsequently*",
    "[the subsequently](u)",
    "`purchase`",
    "&amp;",
    "é",
    "\\*",
]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map(" ".join))
def test_another_parser_finds_the_same_markup(source):
    def tags(text):
        return re.findall(r"(?s)<code>.*?</code>|<[^>]+>", MarkdownIt().render(text))

    assert tags(simplified("a.md", source)) == tags(source)


def test_unwrap_joins_paragraphs_but_not_headings_or_items():
    source = "Your rent\nWe go there prior\r\nto noon.\n\n- one that we\n  purchase.\n- Two\n"
    texts = ["Your rent", "We go there prior to noon.", "one that we purchase.", "Two"]
    assert open_document("a.txt", source.encode(), unwrap=True).texts == texts
    assert simplified("a.txt", source, unwrap=True) == (
        "Your rent\nWe go there before noon.\n\n- one that we\n  buy.\n- Two\n"
    )


@pytest.mark.parametrize(
    ("codec", "named", "bom"), [("cp1252", "cp1252", ""), ("utf-16-be", "utf-16", "\ufeff")]
)
def test_a_file_keeps_its_encoding(codec, named, bom):
    document = open_document("a.html", f"{bom}<p>We purchase a café.".encode(codec), encoding=named)
    edits = [result.edits for result in document.simplify(PLAIN)]
    assert document.save(edits) == f"{bom}<p>We buy a café.".encode(codec)


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.PDF", b"%PDF", r"a.PDF: \.pdf files are not supported"),
        ("a.md", b"caf\xe9", "a.md is not UTF-8 text"),
        ("a.txt", b"PK\3\4\0\0", "a.txt is not UTF-8 text"),
        ("a.md", b"a" * 1_000_001, "over the limit of 1 MB"),
    ],
    ids=range(4),
)
def test_refusals(name, data, message, monkeypatch):
    monkeypatch.setattr(formats, "MAX_BYTES", 1_000_000)
    with pytest.raises(UsageError, match=message):
        open_document(name, data)


def test_which_files_are_documents():
    names = ["a.md", "A.DOCX", "a.pdf", "a.txt", "a.csv", "md"]
    assert list(map(is_document, names)) == [True, True, True, False, False, False]


@pytest.mark.parametrize(
    ("name", "source", "expected"),
    [
        *cases(
            "a.md",
            "Go.\n\n---\nWe ⟦purchase→buy⟧ it.\n\n---\n",
            "\ufeff---\r\na: We purchase it.\r\n\r\nb: c\r\n...\r\nWe ⟦purchase→buy⟧ it.",
            '+++\na = "We purchase it."\n+++\nWe ⟦purchase→buy⟧ it.',
        ),
        *cases("a.html", "<h2>We purchase it.</h3><p>We ⟦purchase→buy⟧ it."),
    ],
)
def test_front_matter_and_headings_end_where_a_reader_sees_them_end(name, source, expected):
    assert simplified(name, source) == expected


def test_new_text_reads_as_it_was_written():
    assert simplified("a.md", "We use it.", replacing({"it": "&copy;"})) == r"We use \&copy;."
    pounds = replacing({"ten": "£10"})
    assert simplified("a.html", "We pay ten.", pounds) == "We pay &#163;10."
    assert simplified("a.html", "We’ll pay ten.", pounds) == "We’ll pay £10."


def test_one_edit_that_breaks_markdown_among_many_is_found_quickly():
    began, change = time.process_time(), replacing({"purchase": "buy", "link": "[a](b)"})
    source = "We purchase it. " * 600 + "See the link."
    assert simplified("a.md", source, change) == source.replace("purchase", "buy")
    assert time.process_time() - began < 5
