"""The lists, tables and quotations around each block."""

import pytest

from grs_rl.documents.formats import open_document
from tests.word_files import run, word_file


def item(level):
    return f'<w:pPr><w:numPr><w:ilvl w:val="{level}"/></w:numPr></w:pPr>{run("a")}'


CELLS = f"<w:tbl><w:tr><w:tc/><w:tc><w:p>{run('a')}</w:p></w:tc></w:tr></w:tbl>"


@pytest.mark.parametrize(
    ("name", "data", "expected"),
    [
        ("a.md", b"7. a\n8. a\n   - a\n\n> a", "ol1 li7, ol1 li8, ol1 li8 ul1 li1, blockquote1"),
        ("a.md", b"|a|\n|-|\n|a|", "table1 tr1 td1, table1 tr2 td1"),
        ("a.md", b"!!! note\n\n    a\n", ""),
        ("a.html", b"<ol start=4><li>a<li><i>a</i></ol><p>a", "ol1 li4, ol1 li5, "),
        ("a.html", b"<table><tr><th>a<td>a", "table1 tr1 td1, table1 tr1 td2"),
        (
            "a.docx",
            word_file(item(0), item(1), item(0), run("a"), item(0), CELLS),
            "ul1 li1, ul1 li1 ul1 li1, ul1 li2, , ul2 li1, table1 tr1 td2",
        ),
    ],
    ids=range(6),
)
def test_a_block_knows_its_containers(name, data, expected):
    nests = (block.nest for block in open_document(name, data).blocks)
    assert ", ".join(" ".join(f"{tag}{n}" for tag, n in nest) for nest in nests) == expected
