import re

import pytest

from grs_rl.documents.formats import open_document
from grs_rl.documents.word import package
from grs_rl.errors import UsageError
from tests.word_files import PLAIN, W, field, relationships, run, unzipped, word_file, zipped

BOLD = "<w:b/>"
SOUND = word_file(run("We purchase it."))


def saved(data, simplify=PLAIN, track=False):
    document = open_document("a.docx", data)
    return unzipped(document.save([r.edits for r in document.simplify(simplify)], track))


def test_an_unedited_file_is_the_same_bytes():
    assert open_document("a.docx", SOUND).save([[]], track_changes=True) == SOUND


def test_edits_cross_runs_and_reach_footnotes_and_nothing_else_changes():
    def letter(first, second, bold):
        mark = '<w:r><w:footnoteReference w:id="1"/></w:r>'
        body = run(f"Café &amp; we {first}") + "<w:proofErr/>" + run(f"{second} it ")
        note = run(f"We {first}{second} it.")
        return word_file(body + run(bold, BOLD) + run(" noon.") + mark, note=note)

    assert saved(letter("pur", "chase", "prior to")) == unzipped(letter("buy", "", "before"))


@pytest.mark.parametrize(
    "kept",
    [
        field("REF a", "purchase"),
        f'<w:fldSimple w:instr="TITLE">{run("purchase")}</w:fldSimple>',
        f'<w:ins w:id="1" w:author="A">{run("purchase")}</w:ins>',
        "<w:del><w:r><w:delText>purchase</w:delText></w:r></w:del>" + run("all"),
        run("purchase", '<w:rFonts w:ascii="Courier New"/>'),
        run("purchase", "<w:vanish/>") + run("all"),
        run("it all") + run(" subsequently", BOLD),
        '<m:oMath xmlns:m="http://purl.oclc.org/ooxml/officeDocument/math">purchase</m:oMath>',
    ],
)
def test_what_is_not_prose_stays_while_its_sentence_changes(kept):
    before, after = (word_file(run(f"We {v} ") + kept + run(" now.")) for v in ("purchase", "buy"))
    assert saved(before) == unzipped(after)


def test_links_and_text_boxes_are_prose_and_headings_are_not():
    def letter(verb):
        heading = '<w:pPr><w:pStyle w:val="berschrift1"/></w:pPr>' + run("We purchase it.")
        box = f"<w:r><w:pict><w:p>{run(f'They {verb} it.')}</w:p></w:pict></w:r>"
        return word_file(heading, run("We ") + field("HYPERLINK a", verb) + box + run(" it."))

    assert saved(letter("purchase")) == unzipped(letter("buy"))
    assert open_document("a.docx", letter("buy")).headings == [True, False, False]


def test_a_space_that_comes_to_the_edge_is_preserved():
    data = word_file("<w:r><w:t>We pur</w:t></w:r><w:r><w:t>chase it.</w:t></w:r>")
    assert saved(data) == unzipped(word_file("<w:r><w:t>We buy</w:t></w:r>" + run(" it.")))


def test_tracked_changes_are_revisions_in_the_format_of_their_run():
    look = f"<w:rPr>{BOLD}</w:rPr>"
    data = word_file(f"<w:r>{look}<w:tab/><w:t>We purchase it subsequently.</w:t></w:r>")
    body = saved(data, track=True)["word/document.xml"]
    [date] = set(re.findall(r'w:date="(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ)"', body))

    def change(kind, number, text):
        inner = run(text, BOLD).replace("w:t", "w:delText" if kind == "del" else "w:t")
        return f'<w:{kind} w:id="{number}" w:author="grs-rl" w:date="{date}">{inner}</w:{kind}>'

    expected = [
        *(f"<w:r>{look}<w:tab/></w:r>", run("We ", BOLD), change("del", 100000, "purchase")),
        *(change("ins", 100001, "buy"), run(" it", BOLD), change("del", 100002, " subsequently")),
        run(".", BOLD),
    ]
    assert body == unzipped(word_file("".join(expected)))["word/document.xml"]


def with_body(xml):
    return zipped(unzipped(SOUND) | {"word/document.xml": xml})


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "is damaged or not a Word file"),
        (SOUND[:-30], "is damaged or not a Word file"),
        (SOUND[:60] + b"\xff" * 20 + SOUND[80:], "is damaged or not a Word file"),
        (zipped({"a.txt": "a"}), "it lacks '_rels/.rels'"),
        (with_body(f"<w:document {W}><w:p>"), "no element found"),
        (with_body('<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'), "declares a document type"),
        (with_body("<a>" * 5000), "nested over 200 deep"),
        (with_body(" " * 3_000_000), "unpacks to over the limit of 2 MB"),
        (with_body(" " * 1_500_000), "its text unpacks to over the limit of 1 MB"),
        (zipped({"_rels/.rels": relationships(officeDocument="b"), "b": "<b/>"}), "another kind"),
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "is encrypted"),
        (b"\xd0\xcf\x11\xe0", "old .doc format"),
    ],
    ids=range(12),
)
def test_refusals(data, message, monkeypatch):
    monkeypatch.setattr(package, "MAX_UNPACKED", 2_000_000)
    monkeypatch.setattr(package, "MAX_XML", 1_000_000)
    with pytest.raises(UsageError, match=message):
        open_document("a.docx", data)
