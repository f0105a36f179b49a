"""Small Word files, and a simplifier that needs no model."""

import io
import zipfile

from grs_rl.systems.result import Result

W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
KINDS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def replacing(swaps, seen=None):
    def change(text):
        for old, new in swaps.items():
            text = text.replace(old, new)
        return text

    def simplify(sentences):
        if seen is not None:
            seen.extend(sentences)
        return [Result(sentence, change(sentence)) for sentence in sentences]

    return simplify


PLAIN = replacing({"purchase": "buy", "prior to": "before", " subsequently": ""})


def run(text, look=""):
    properties = f"<w:rPr>{look}</w:rPr>" if look else ""
    return f'<w:r>{properties}<w:t xml:space="preserve">{text}</w:t></w:r>'


def field(instruction, shown):
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "separate", "end")
    )
    return f"{begin}<w:r><w:instrText>{instruction}</w:instrText></w:r>{separate}{run(shown)}{end}"


def relationships(**targets):
    links = (f'<Relationship Type="{KINDS}/{k}" Target="{to}"/>' for k, to in targets.items())
    return f"<Relationships>{''.join(links)}</Relationships>"


def zipped(parts):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return packed.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def word_file(*paragraphs, note="", styles="", settings=""):
    body = "".join(f"<w:p>{paragraph}</w:p>" for paragraph in paragraphs)
    heading = '<w:style w:styleId="berschrift1"><w:name w:val="heading 1"/></w:style>'
    return zipped(
        {
            "_rels/.rels": relationships(officeDocument="word/document.xml"),
            "word/_rels/document.xml.rels": relationships(
                styles="styles.xml", footnotes="/word/footnotes.xml", settings="settings.xml"
            ),
            "word/document.xml": f"<w:document {W}><w:body>{body}</w:body></w:document>",
            "word/styles.xml": f"<w:styles {W}>{heading}{styles}</w:styles>",
            "word/settings.xml": f"<w:settings {W}>{settings}</w:settings>",
            "word/footnotes.xml": (
                f"<w:footnotes {W}><w:footnote><w:p>{note}</w:p></w:footnote></w:footnotes>"
            ),
        }
    )


def with_header(data, paragraph):
    parts, links = unzipped(data), "word/_rels/document.xml.rels"
    link = relationships(header="header1.xml").removesuffix("</Relationships>")
    parts[links] = parts[links].replace("<Relationships>", link)
    return zipped(parts | {"word/header1.xml": f"<w:hdr {W}><w:p>{paragraph}</w:p></w:hdr>"})
