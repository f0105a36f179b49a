"""Whether real Markdown, HTML and Word files come through whole, as other parsers see them.

python benchmarks/documents.py FOLDER [SYSTEM]

SYSTEM is `policy` by default. `stub` needs no model: it swaps and cuts words, wherever they stand.
"""

import io
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
import zlib
from collections import Counter
from pathlib import Path

import lxml.html
from lxml import etree
from markdown_it import MarkdownIt

from grs_rl.documents.formats import is_document, is_word, open_document
from grs_rl.documents.plain_text import Prose
from grs_rl.documents.word.writing import AUTHOR
from grs_rl.errors import UsageError
from grs_rl.systems.assembly import build_system, system_config
from grs_rl.systems.result import Result, identity

STORY = re.compile(r"word/(document\d*|footnotes|endnotes)\.xml")


def stub(sentences):
    def change(match):
        fate = zlib.crc32(match[1].encode()) % 12
        return {0: " easy", 1: " plain word", 2: ""}.get(fate, match[0])

    return [Result(text, re.sub(r" ([a-z]{5,})\b(?![-'’])", change, text)) for text in sentences]


def remembering(simplify):
    """Most sentences are the same with and without markup, and are simplified once."""
    known = {}

    def remembered(sentences):
        new = list(dict.fromkeys(text for text in sentences if text not in known))
        known.update(zip(new, simplify(new) if new else (), strict=True))
        return [known[text] for text in sentences]

    return remembered


def structure(name, data):
    """All but the prose."""
    if is_word(name):
        return [(part, _elements(xml) if STORY.match(part) else xml) for part, xml in _parts(data)]
    if name.lower().endswith((".md", ".markdown")):
        data = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(data.decode())
    fixed = ("script", "style", "pre", "code", "title", "h1", "h2", "h3", "h4", "h5", "h6")
    return [
        (str(e.tag), e.items(), e.text_content() if e.tag in fixed else None)
        for e in lxml.html.document_fromstring(data).iter()
    ]


def settled(data, accept):
    """Each character of a Word file with its format, once our revisions are settled."""
    found = []
    for xml in (xml for part, xml in _parts(data) if STORY.match(part)):
        root = etree.fromstring(xml)
        for change in list(root.iter("{*}del" if accept else "{*}ins")):
            if AUTHOR in change.attrib.values():
                change.getparent().remove(change)
        for element in root.iter("{*}p", "{*}r"):
            if _name(element) == "p":
                found.append("paragraph")
                continue
            look = [etree.tostring(each, with_tail=False) for each in element.findall("{*}rPr")]
            for child in element:
                if _name(child) in ("t", "delText"):
                    found += [(character, look) for character in child.text or ""]
                elif _name(child) != "rPr":
                    found.append(_name(child))
    return found


def opened_by_libreoffice(files):
    with tempfile.TemporaryDirectory() as folder:
        for number, data in enumerate(files):
            Path(folder, f"{number}.docx").write_bytes(data)
        profile = f"-env:UserInstallation={Path(folder, 'profile').as_uri()}"
        convert = ["--headless", "--infilter=MS Word 2007 XML", "--convert-to", "txt:Text"]
        names = [f"{number}.docx" for number in range(len(files))]
        subprocess.run(["soffice", profile, *convert, *names], cwd=folder, capture_output=True)
        return len(list(Path(folder).glob("*.txt")))


def main(folder, system="policy"):
    simplify = remembering(stub if system == "stub" else build_system(system_config(system)))
    passed, tried, edits, bare_edits, word_files = Counter(), Counter(), Counter(), Counter(), []
    for path in filter(is_document, sorted(Path(folder).iterdir())):
        data, name = path.read_bytes(), path.name
        try:
            document = open_document(name, data)
        except UsageError as error:
            print(f"refused: {error}")
            continue
        results = document.simplify(simplify)
        made = [result.edits for result in results]
        saved = document.save(made)
        checks = {
            "unchanged by identity": document.save([r.edits for r in document.simplify(identity)])
            == data,
            "same structure": structure(name, saved) == structure(name, data),
            "reads back as edited": _letters(open_document(name, saved).texts)
            == _letters(result.text for result in results),
        }
        if is_word(name):
            tracked = document.save(made, track_changes=True)
            checks["rejecting gives the source"] = settled(tracked, False) == settled(data, False)
            checks["accepting gives the result"] = settled(tracked, True) == settled(saved, True)
            word_files += [saved, tracked] * any(made)
        for check, held in {**checks, "edited": any(made)}.items():
            tried[check] += 1
            passed[check] += held
        print(*(f"{name}: NOT {check}\n" for check, held in checks.items() if not held), end="")
        pairs = zip(document.texts, document.headings, strict=True)
        lines = [line for text, heading in pairs if not heading for line in text.splitlines()]
        kind = path.suffix.lower()
        edits[kind] += sum(map(len, made))
        bare_edits[kind] += sum(len(r.edits) for r in Prose(simplify, has_headings=False)(lines))
    for check, total in tried.items():
        print(f"{check}: {passed[check]} of {total}")
    for kind, total in (+bare_edits).items():
        print(f"{kind}: {edits[kind]} of the bare text's {total} edits, {edits[kind] / total:.1%}")
    if not shutil.which("soffice"):
        print("LibreOffice is not installed, so no Word file was opened")
    elif word_files:
        opened = opened_by_libreoffice(word_files)
        print(f"LibreOffice opens: {opened} of {len(word_files)} edited and tracked Word files")


def _parts(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return [(name, archive.read(name)) for name in archive.namelist()]


def _elements(xml):
    return [
        (e.tag, None, None) if _name(e) == "t" else (e.tag, e.items(), e.text)
        for e in etree.fromstring(xml).iter(etree.Element)
    ]


def _name(element):
    return str(element.tag).rpartition("}")[2]


def _letters(texts):
    return " ".join(texts).split()


if __name__ == "__main__":
    main(*sys.argv[1:])
