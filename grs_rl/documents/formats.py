"""Open a file as the format that its extension names. Each parser is imported when it is needed."""

import codecs
import re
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

_MARKDOWN = (".md", ".markdown", ".mdown", ".mkd", ".mdx")
_HTML = (".html", ".htm", ".xhtml")
_WORD = (".docx", ".docm", ".dotx", ".dotm")
_UNSUPPORTED = (
    *(".doc", ".dot", ".rtf", ".odt", ".pages", ".wpd", ".pdf", ".epub", ".mht", ".mhtml", ".msg"),
    *(".xls", ".xlsx", ".ods", ".numbers", ".ppt", ".pptx", ".odp", ".zip", ".gz"),
    *(".png", ".jpg", ".jpeg", ".gif", ".tif", ".tiff"),
)
_UNPARSED = """
    .rst .rest .tex .ltx .sty .cls .bib .typ .adoc .asciidoc .asc .org .textile .wiki .mediawiki
    .creole .pod .rdoc .texi .texinfo .roff .man .rmd .qmd .rnw .ipynb .mdoc .dita .ditamap .docbook
    .srt .vtt .ass .ssa .sub .sbv .ttml .po .pot .xlf .xliff .tmx .strings .properties .resx .arb
    .xml .xsl .xslt .svg .rss .atom .plist .fodt .eml .ics .vcf .json .json5 .jsonc .yaml .yml .toml
    .ini .cfg .conf .env .css .scss .sass .less .diff .patch
    .php .phtml .asp .aspx .cshtml .jsp .erb .ejs .hbs .mustache .liquid .njk .j2 .jinja .jinja2
    .twig .haml .pug .vue .svelte .astro .js .mjs .cjs .jsx .ts .tsx .py .pyi .rb .pl .pm .lua .r
    .jl .sh .bash .zsh .fish .ps1 .bat .cmd .sql .graphql .proto .tf .mk .cmake .gradle
    .c .h .cc .cpp .cxx .hpp .cu .cs .java .kt .kts .scala .groovy .go .rs .swift .m .mm .dart .zig
    .hs .ml .ex .exs .erl .clj .lisp .el .vb .vbs .f90 .asm .sas
""".split()  # noqa: SIM905
"""Markup and source code, in which we could not tell the prose from the rest."""
_DECLARATION = re.compile(
    rb"""<!--.*?(?:-->|\Z) | <body\b.*
    | <(?:meta\s[^<>]*?charset|\?xml\s[^<>]*?encoding)\s*=\s*["']?([\w:.-]+)""",
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
_AS_BROWSERS_READ = {"ascii": "cp1252", "iso8859-1": "cp1252", "utf-16": "utf-8"}


def is_document(path: str | PurePath) -> bool:
    """Whether it is more than lines of text. `open_document` refuses an unsupported one."""
    return _suffix(path) in (*_MARKDOWN, *_HTML, *_WORD, *_UNSUPPORTED, *_UNPARSED)


def is_unparsed(path: str | PurePath) -> bool:
    return _suffix(path) in _UNPARSED


def is_word(path: str | PurePath) -> bool:
    return _suffix(path) in _WORD


def read_document(
    path: Path | None, *, encoding: str | None = None, unwrap: bool = False
) -> Document:
    """Without a path, from standard input."""
    with path.open("rb") if path else nullcontext(sys.stdin.buffer) as stream:
        data = stream.read(MAX_BYTES + 1)
    return open_document(str(path or "standard input"), data, encoding=encoding, unwrap=unwrap)


def open_document(
    name: str, data: bytes, *, encoding: str | None = None, unwrap: bool = False
) -> Document:
    """`unwrap` joins the hard-wrapped lines of plain text. Other formats always join theirs.

    Without an encoding, it is the one that a web page declares, or UTF-8.
    """
    if (suffix := _suffix(name)) in _UNSUPPORTED:
        raise UsageError(
            f"{name}: {suffix} files are not supported; save it as .docx, .html, .md or .txt"
        )
    if suffix in _UNPARSED:
        raise UsageError(
            f"{name}: prose cannot be told from code in {suffix} files; to read all of it as "
            "plain text, give it on standard input or name it .txt"
        )
    if len(data) > MAX_BYTES:
        raise UsageError(f"{name} is over the limit of {MAX_BYTES // 10**6} MB a document")
    if suffix in _WORD:
        from grs_rl.documents.word import open_word

        return open_word(name, data)
    named = encoding or (suffix in _HTML and _declared(name, data)) or "utf-8"
    source, codec = _decoded(name, data, named)
    if suffix in _HTML and codec == "utf-8" and data.isascii():
        codec = "ascii"  # The page may be served in any charset, and references hold in all.

    def write(splices: Sequence[Edit]) -> bytes:
        errors = "xmlcharrefreplace" if is_document(name) else "strict"
        try:
            return Revision(source, tuple(splices)).text.encode(codec, errors)
        except UnicodeEncodeError as error:
            raise UsageError(f"{named} has no '{error.object[error.start]}'") from None

    try:
        return Document(data, _blocks(suffix, source, unwrap), write, encoding=codec)
    except AssertionError as error:  # It is how html.parser refuses.
        raise UsageError(f"{name} is damaged: {first_line(error)}") from None


def _blocks(suffix: str, source: str, unwrap: bool) -> list[Block]:
    if suffix in _MARKDOWN:
        from grs_rl.documents.markdown import read_markdown

        return read_markdown(source, mdx=suffix == ".mdx")
    if suffix in _HTML:
        from grs_rl.documents.web_page import read_html

        return read_html(source)
    return read_plain_text(source, unwrap)


def _declared(name: str, data: bytes) -> str | None:
    """As in a browser, a BOM outranks the declaration."""
    label = next((found[1].decode() for found in _DECLARATION.finditer(data) if found[1]), None)
    if label is None or data.startswith(codecs.BOM_UTF8):
        return None
    try:
        codec = codecs.lookup(label).name
    except LookupError:
        raise UsageError(
            f"{name} declares the unknown charset '{label}'; name its encoding with --encoding"
        ) from None
    return _AS_BROWSERS_READ.get(codec, codec)


def _decoded(name: str, data: bytes, encoding: str) -> tuple[str, str]:
    """The text with its BOM, and a codec that gives the same bytes back."""
    try:
        codec = codecs.lookup(encoding).name.removesuffix("-sig")
        if codec == "utf-16":
            codec += "-be" if data.startswith(codecs.BOM_UTF16_BE) else "-le"
        source = data.decode(codec)
    except UnicodeError:
        source = "\0"
    except (LookupError, ValueError):
        raise UsageError(f"unknown encoding {encoding!r}") from None
    if "\0" in source:
        raise UsageError(
            f"{name} is not {encoding.upper()} text; if it is text, name its encoding with "
            "--encoding, such as cp1252 or utf-16"
        )
    return source, codec


def _suffix(path: str | PurePath) -> str:
    return PurePath(path).suffix.lower()
