"""Open a file as the format that its extension names. Each parser is imported when it is needed."""

import codecs
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path, PurePath

from grs_rl.documents.blocks import Block
from grs_rl.documents.document import Document
from grs_rl.documents.lines import read_plain_text
from grs_rl.errors import UsageError, first_line
from rewards.edits import Edit, Revision

MAX_BYTES = 100_000_000

_MARKDOWN = (".md", ".markdown", ".mdown", ".mkd")
_HTML = (".html", ".htm", ".xhtml")
_WORD = (".docx", ".docm", ".dotx", ".dotm")
_UNSUPPORTED = (
    *(".doc", ".dot", ".rtf", ".odt", ".pages", ".wpd", ".pdf", ".epub", ".mht", ".mhtml", ".msg"),
    *(".xls", ".xlsx", ".ods", ".numbers", ".ppt", ".pptx", ".odp", ".zip", ".gz"),
    *(".png", ".jpg", ".jpeg", ".gif", ".tif", ".tiff"),
)


def is_document(path: str | PurePath) -> bool:
    """Whether it is more than lines of text. `open_document` refuses an unsupported one."""
    return _suffix(path) in (*_MARKDOWN, *_HTML, *_WORD, *_UNSUPPORTED)


def is_word(path: str | PurePath) -> bool:
    return _suffix(path) in _WORD


def read_document(path: Path | None, *, encoding: str = "utf-8", unwrap: bool = False) -> Document:
    """Without a path, from standard input."""
    with path.open("rb") if path else nullcontext(sys.stdin.buffer) as stream:
        data = stream.read(MAX_BYTES + 1)
    return open_document(str(path or "standard input"), data, encoding=encoding, unwrap=unwrap)


def open_document(
    name: str, data: bytes, *, encoding: str = "utf-8", unwrap: bool = False
) -> Document:
    """`unwrap` joins the hard-wrapped lines of plain text. Other formats always join theirs."""
    if (suffix := _suffix(name)) in _UNSUPPORTED:
        raise UsageError(
            f"{name}: {suffix} files are not supported; save it as .docx, .html, .md or .txt"
        )
    if len(data) > MAX_BYTES:
        raise UsageError(f"{name} is over the limit of {MAX_BYTES // 10**6} MB a document")
    if suffix in _WORD:
        from grs_rl.documents.word import open_word

        return open_word(name, data)
    source, codec = _decoded(name, data, encoding)
    if suffix in _HTML and codec == "utf-8" and data.isascii():
        codec = "ascii"  # The page may be served in any charset, and references hold in all.

    def write(splices: Sequence[Edit]) -> bytes:
        errors = "xmlcharrefreplace" if is_document(name) else "strict"
        try:
            return Revision(source, tuple(splices)).text.encode(codec, errors)
        except UnicodeEncodeError as error:
            raise UsageError(f"{encoding} has no '{error.object[error.start]}'") from None

    try:
        return Document(data, _blocks(suffix, source, unwrap), write)
    except AssertionError as error:  # It is how html.parser refuses.
        raise UsageError(f"{name} is damaged: {first_line(error)}") from None


def _blocks(suffix: str, source: str, unwrap: bool) -> list[Block]:
    if suffix in _MARKDOWN:
        from grs_rl.documents.markdown import read_markdown

        return read_markdown(source)
    if suffix in _HTML:
        from grs_rl.documents.web_page import read_html

        return read_html(source)
    return read_plain_text(source, unwrap)


def _decoded(name: str, data: bytes, encoding: str) -> tuple[str, str]:
    """The text with its BOM, and a codec that gives the same bytes back."""
    try:
        codec = codecs.lookup(encoding).name.removesuffix("-sig")
        if codec == "utf-16":
            codec += "-be" if data.startswith(codecs.BOM_UTF16_BE) else "-le"
        source = data.decode(codec)
    except LookupError:
        raise UsageError(f"unknown encoding '{encoding}'") from None
    except UnicodeError:
        source = "\0"
    if "\0" in source:
        raise UsageError(
            f"{name} is not {encoding.upper()} text; if it is text, name its encoding with "
            "--encoding, such as cp1252 or utf-16"
        )
    return source, codec


def _suffix(path: str | PurePath) -> str:
    return PurePath(path).suffix.lower()
