"""Word files whose meaning lies in styles, fonts, locks, settings and copies."""

import json
import re
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from tests.word_files import PLAIN, field, run, unzipped, word_file

SIMPLIFY = ("simplify", "--system", "policy", "-i")
BODY = "word/document.xml"
MC = 'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
CONSOLAS, SYMBOL = '<w:rFonts w:ascii="Consolas"/>', '<w:rFonts w:ascii="Symbol"/>'
CHILD = '<w:rStyle w:val="child"/>'
IN_CHILD = '<w:pPr><w:pStyle w:val="child"/></w:pPr>'


@pytest.fixture(autouse=True)
def no_model(monkeypatch):
    monkeypatch.setattr("grs_rl.cli.simplifying.build_system", lambda _: PLAIN)


@pytest.fixture
def saved(cli, write):
    def body(data, *flags):
        assert cli(*SIMPLIFY, write("a.docx", data), "-o", "b.docx", *flags).status == 0
        return unzipped(Path("b.docx").read_bytes())[BODY]

    return body


@pytest.fixture
def shown(cli, write):
    def texts(data):
        lines = cli(*SIMPLIFY, write("a.docx", data), "--format", "jsonl").out.splitlines()
        return [json.loads(line)["text"] for line in lines]

    return texts


def family(parent, child=""):
    """Two styles that are based on each other, which must not hang."""
    return (
        f'<w:style w:styleId="parent"><w:basedOn w:val="child"/>{parent}</w:style>'
        f'<w:style w:styleId="child"><w:basedOn w:val="parent"/>{child}</w:style>'
    )


def box(shown, fallback):
    return (
        f"<w:r><mc:AlternateContent {MC}>"
        f"<mc:Choice><w:drawing><w:p>{shown}</w:p></w:drawing></mc:Choice>"
        f"<mc:Fallback><w:pict><w:p>{fallback}</w:p></w:pict></mc:Fallback>"
        "</mc:AlternateContent></w:r>"
    )


@pytest.mark.parametrize(
    ("parent", "text", "expected"),
    [
        ("<w:rPr><w:vanish/></w:rPr>", " purchase", "We buy the treatment now."),
        ('<w:rPr><w:vertAlign w:val="superscript"/></w:rPr>', "12", "We buy the treatment now."),
        (f"<w:rPr>{CONSOLAS}</w:rPr>", " purchase", "We buy the treatment purchase now."),
        ('<w:name w:val="HTML Code"/>', " purchase", "We buy the treatment purchase now."),
    ],
)
def test_a_run_has_the_format_of_its_styles(shown, parent, text, expected):
    paragraph = run("We purchase the treatment") + run(text, CHILD) + run(" now.")
    assert shown(word_file(paragraph, styles=family(parent))) == [expected]


@pytest.mark.parametrize(
    ("parent", "child", "look", "verb"),
    [
        ('<w:name w:val="heading 2"/>', "", "", "purchase"),
        ('<w:pPr><w:outlineLvl w:val="0"/></w:pPr>', "", "", "purchase"),
        ('<w:name w:val="Source Code"/>', "", "", "purchase"),
        ("<w:rPr><w:vanish/></w:rPr>", "", "", "purchase"),
        ('<w:name w:val="heading 2"/>', '<w:pPr><w:outlineLvl w:val="9"/></w:pPr>', "", "buy"),
        ("<w:rPr><w:vanish/></w:rPr>", '<w:rPr><w:vanish w:val="0"/></w:rPr>', "", "buy"),
        ("<w:rPr><w:vanish/></w:rPr>", "", '<w:vanish w:val="0"/>', "buy"),
        ("<w:rPr><w:vanish/></w:rPr>", "", CHILD, "buy"),
    ],
)
def test_a_paragraph_has_the_format_of_its_styles(saved, parent, child, look, verb):
    def letter(verb):
        return word_file(IN_CHILD + run(f"We {verb} it.", look), styles=family(parent, child))

    assert saved(letter("purchase")) == unzipped(letter(verb))[BODY]


def test_a_typewritten_document_is_prose(shown):
    styles = (
        f"<w:docDefaults><w:rPrDefault><w:rPr>{CONSOLAS}</w:rPr></w:rPrDefault></w:docDefaults>"
    )
    paragraph = run("We purchase 5 ") + run("m", SYMBOL) + run("g of it.")
    assert shown(word_file(paragraph, styles=styles)) == ["We buy 5 µg of it."]


@pytest.mark.parametrize(
    ("typed", "seen"),
    [
        (run(" m", SYMBOL), " µ"),
        (run(" m", CHILD), " µ"),
        (run(" \uf0b1 \uf06d", SYMBOL), " ± µ"),
        (run(" ") + '<w:r><w:sym w:font="Symbol" w:char="F06D"/></w:r>', " µ"),
        (run(" m", '<w:rFonts w:ascii="Wingdings"/>'), " …"),
        (run(" m", '<w:rFonts w:ascii="Segoe UI Symbol"/>'), " m"),
    ],
)
def test_a_symbol_font_is_read_as_it_is_drawn(shown, saved, typed, seen):
    def letter(verb):
        paragraph = run(f"We {verb} 50") + typed + run("g of it.")
        return word_file(paragraph, styles=family(f"<w:rPr>{SYMBOL}</w:rPr>"))

    assert shown(letter("purchase")) == [f"We buy 50{seen}g of it."]
    assert saved(letter("purchase")) == unzipped(letter("buy"))[BODY]


@pytest.mark.parametrize(
    ("control", "verb"),
    [
        ('<w:lock w:val="contentLocked"/>', "purchase"),
        ('<w:lock w:val="sdtContentLocked"/>', "purchase"),
        ("<w:group/>", "purchase"),
        ('<w:lock w:val="sdtLocked"/>', "buy"),
    ],
)
def test_a_locked_content_control_is_left_alone(saved, control, verb):
    def letter(outside, inside):
        own = run(f"They {inside} it.")
        sdt = f"<w:sdtPr>{control}</w:sdtPr><w:sdtContent>{own}{box(own, own)}</w:sdtContent>"
        return word_file(run(f"We {outside} it. ") + f"<w:sdt>{sdt}</w:sdt>")

    assert saved(letter("purchase", "purchase")) == unzipped(letter("buy", verb))[BODY]


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        (
            '<w:documentProtection w:edit="trackedChanges" w:enforcement="1"/>',
            "We [purchase]buy it.",
        ),
        ("<w:trackRevisions/>", "We [purchase]buy it."),
        ('<w:trackRevisions w:val="false"/>', "We buy it."),
        ('<w:documentProtection w:edit="readOnly" w:enforcement="1"/>', "We purchase it."),
        ('<w:documentProtection w:edit="readOnly" w:enforcement="0"/>', "We buy it."),
    ],
)
def test_a_document_that_tracks_or_forbids_edits_is_obeyed(saved, settings, expected):
    body = saved(word_file(run("We purchase it."), settings=settings))
    assert re.sub("<[^>]*>", "", re.sub("<w:del .*?</w:del>", r"[\g<0>]", body)) == expected


def test_every_copy_of_a_text_box_takes_the_edit(saved):
    def letter(verb):
        inner = run(f"They {verb} it.")
        outer = run(f"You {verb} it.") + box(inner, inner)
        return word_file(run("We ") + box(outer, outer) + run(f"{verb} it."))

    assert saved(letter("purchase")) == unzipped(letter("buy"))[BODY]
    tracked = saved(letter("purchase"), "--track-changes")
    assert (tracked.count(">purchase</w:delText>"), tracked.count(">buy</w:t>")) == (7, 7)
    assert len(set(re.findall(r'w:id="(\d+)"', tracked))) == 14


def test_a_text_box_whose_copies_differ_is_left_alone(saved):
    data = word_file(box(run("We purchase it."), run("We purchase them.")))
    assert saved(data) == unzipped(data)[BODY]


def test_a_link_that_is_a_field_keeps_its_text(shown):
    paragraph = run("We purchase it ") + field("HYPERLINK a", "subsequently") + run(".")
    assert shown(word_file(paragraph)) == ["We buy it subsequently."]


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="needs time.tzset")
def test_a_revision_has_the_local_time(saved):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "EAST-14")
        time.tzset()
        before = datetime.now(UTC).replace(microsecond=0)
        body = saved(word_file(run("We purchase it.")), "--track-changes")
    time.tzset()
    written = datetime.fromisoformat(re.search('w:date="(.*?)"', body)[1])
    assert before <= written - timedelta(hours=14) <= datetime.now(UTC)


def test_too_many_elements_are_refused_before_they_are_parsed(refused, write):
    # The stray tag would be reported as damage by a parser.
    path = write("a.docx", word_file("</w:stray>" + "<w:r/>" * 1_000_000))
    message = refused(*SIMPLIFY, path, "-o", "b.docx")
    assert message.endswith("a.docx is over the limit of 1,000,000 XML elements\n")
