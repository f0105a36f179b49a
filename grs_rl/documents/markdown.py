"""The prose of Markdown: CommonMark with GitHub's additions, front matter, formulas and HTML."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby
from typing import Any

from pyromark import Markdown, Options

from grs_rl.documents.blocks import Block, Nest, Piece, Role
from grs_rl.documents.collecting import code_points
from grs_rl.documents.site_code import Code, body_start, filled, in_markdown
from grs_rl.documents.web_page import Page
from rewards.edits import Edit, Revision

_PARSER = Markdown(
    options=Options.ENABLE_TABLES
    | Options.ENABLE_FOOTNOTES
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_TASKLISTS
    | Options.ENABLE_HEADING_ATTRIBUTES
    | Options.ENABLE_MATH
    | Options.ENABLE_GFM
)
_SPANS = ("Emphasis", "Strong", "Strikethrough", "Link", "Image")
_OPAQUE = ("Code", "InlineMath", "DisplayMath")
_INLINE = (*_SPANS, *_OPAQUE, "Text", "SoftBreak", "HardBreak", "InlineHtml", "FootnoteReference")
_LINK_ROLES: dict[str, Role] = {
    "Autolink": "opaque",
    "Email": "opaque",
    "Shortcut": "locked",
    "Collapsed": "locked",
}
"""The text of a link without an address of its own is what finds the address."""
_CONTAINERS = {
    "Item": "li",
    "Table": "table",
    "TableHead": "tr",
    "TableRow": "tr",
    "TableCell": "td",
    "BlockQuote": "blockquote",
}
_LIST_MARKER = re.compile(r"\s*[-+*\d]")
_PREFIX = re.compile(r"[ \t>]*")
_DIRECTIVE = re.compile(
    r"(?::::.*|\[![\w-]+\].*|\(\S+\)=|:[\w-]+:(?: \S+)?|\{:.*\})[ \t]*(?=[\r\n]|\Z)"
)
"""A line that site generators read, and that CommonMark takes for part of a paragraph."""
_ADMONITION = re.compile(
    r"""^([ \t>]*+)((?:!!!|\?\?\?\+?|===(?= "))[ \t]*[\w"][^\r\n]+)""", re.MULTILINE
)
_COMPONENT = re.compile(r"^([ \t]*+)(</?[A-Z][^<>`]+>)(?=[ \t]*\r?$)", re.MULTILINE)
_INDENT, _LINE_END = re.compile(r"^[ \t>]*+", re.MULTILINE), re.compile(r"[ \t]*(?:[\r\n]|\Z)")


@dataclass(frozen=True)
class _Event:
    name: str
    edge: str
    """Start or End for an element, and otherwise empty."""
    value: Any
    start: int
    end: int


def read_markdown(source: str, mdx: bool) -> list[Block]:
    source = re.sub(r"\r(?!\n)", "\n", source)
    code = in_markdown(source, mdx)
    page, copy = Page(source, [(c.start, c.end) for c in code]), _commonmark(source, code, mdx)
    for inline, group in groupby(_events(copy), lambda event: event.name in _INLINE):
        if inline:
            _read_inline(page, copy, list(group))
        else:
            for event in group:
                _read_structure(page, event)
    return page.blocks


def _commonmark(source: str, code: Sequence[Code], mdx: bool) -> str:
    """A copy of the same length, in which what is not CommonMark gives the structure that it means.

    A statement with a line to itself is a rule, and what has an indented body is a list item.
    """
    foreign = [each for each in code if not each.is_markdown]
    starts = {indent.end() for indent in _INDENT.finditer(source)} if foreign else set()
    rules = tuple(
        Edit(each.start, each.end, "_" * (each.end - each.start))
        for each in foreign
        if each.is_statement and each.start in starts and _LINE_END.match(source, each.end)
    )
    copy = Revision(filled(source, [(each.start, each.end) for each in foreign]), rules).text
    for opening in (_ADMONITION, _COMPONENT) if mdx else (_ADMONITION,):
        copy = opening.sub(lambda line: line[1] + "- ".ljust(len(line[2]), "_"), copy)
    return copy


def _events(source: str) -> Iterator[_Event]:
    body = source[body_start(source) :]
    skipped, offset = len(source) - len(body), code_points(body.encode())
    for event, span in _PARSER.events_with_range(body):
        (name, value), edge = _named(event), ""
        if name in ("Start", "End"):
            edge, (name, value) = name, _named(value)
        yield _Event(
            name, edge, value, *(skipped + offset(at) for at in (span["start"], span["end"]))
        )


def _named(event: Any) -> tuple[str, Any]:
    return (event, None) if isinstance(event, str) else next(iter(event.items()))


def _read_structure(page: Page, event: _Event) -> None:
    outer = page.context
    if event.edge == "End":
        page.close(event.name, inline=False)
    elif event.name == "HtmlBlock":
        # Inside a quotation, the lines' own ">" would be read as text.
        if not re.search(r"\n[ \t]*>[ \t]", page.source[event.start : event.end]):
            page.read_html(event.start, event.end)
    elif event.edge:
        context = replace(
            outer,
            name=event.name,
            unseen=outer.unseen or event.name == "CodeBlock",
            heading=event.name == "Heading",
            listed=outer.listed or event.name in ("Item", "TableCell", "FootnoteDefinition"),
            nest=_nest(page, event),
        )
        page.open(context, inline=False)


def _nest(page: Page, event: _Event) -> Nest:
    outer = page.context.nest
    if event.name in ("List", "Item") and not _LIST_MARKER.match(page.source, event.start):
        return outer  # An admonition, which only the parser's copy spells as an item.
    if event.name == "List":
        first = event.value
        return page.nested(outer, "ul") if first is None else page.nested(outer, "ol", first)
    return page.nested(outer, _CONTAINERS[event.name]) if event.name in _CONTAINERS else outer


def _read_inline(page: Page, copy: str, events: Sequence[_Event]) -> None:
    first, skip_to, line_starts = len(page.blocks), 0, True
    for event in events:
        if line_starts and (directive := _DIRECTIVE.match(page.source, event.start)):
            page.flush()
            skip_to = directive.end()
        line_starts = event.name in ("SoftBreak", "HardBreak")
        if event.edge or event.start >= skip_to:
            _read_event(page, copy, event)
    page.flush()
    start = events[0].start - (page.source[events[0].start - 1 : events[0].start] == "\\")
    survives = partial(_survives, copy[start : events[-1].end], start)
    page.blocks[first:] = [
        replace(b, escape=_escape, survives=survives) for b in page.blocks[first:]
    ]


def _read_event(page: Page, copy: str, event: _Event) -> None:
    outer = page.context
    if event.edge == "End":
        page.close(event.name, inline=True)
    elif event.edge:
        role = _LINK_ROLES.get(event.value["link_type"]) if event.name == "Link" else None
        if event.name == "Image":
            page.mark()
        unseen = outer.unseen or event.name == "Image"
        page.open(
            replace(outer, name=event.name, role=role or outer.role, unseen=unseen), inline=True
        )
    elif event.name == "InlineHtml":
        if "\n" not in event.value or event.value == copy[event.start : event.end]:
            page.read_html(event.start, event.end)
    elif outer.unseen:
        return
    elif event.name in _OPAQUE:
        page.opaque(event.value, event.start, outer.inside)
    elif event.name == "FootnoteReference":
        page.mark()
    elif event.name == "HardBreak":
        page.line_break(event.start)
    elif event.name == "SoftBreak":
        prefix = _PREFIX.match(page.source, event.end)
        page.add(
            Piece(" ", event.start, prefix.end() if prefix else event.end, outer.inside, outer.role)
        )
    else:
        _read_text(page, copy, event)


def _read_text(page: Page, source: str, event: _Event) -> None:
    start, outer = event.start, page.context
    if source[start : event.end] != event.value:
        role = outer.role if len(event.value) == 1 else "opaque"
        page.add(Piece(event.value, start, event.end, outer.inside, role))
        return
    taken = page.pieces[-1].end if page.pieces else 0
    if start > taken and source[start - 1] == "\\":
        # These four may be the ends of a formula, which is found by them later.
        seen = source[start - (source[start] in "()[]") : start + 1]
        page.add(Piece(seen, start - 1, start + 1, outer.inside, outer.role))
        start += 1
    page.text(start, event.end, entities=False)


def _escape(text: str) -> str:
    return re.sub(r"[\\`*_<|]|&(?=#?\w+;)", r"\\\g<0>", text)


def _survives(source: str, offset: int, splices: Sequence[Edit]) -> bool:
    """A changed neighbour can undo a `*`, and a line that comes to open with "1." is a list."""
    edits = tuple(replace(s, start=s.start - offset, end=s.end - offset) for s in splices)
    return _markup(source) == _markup(Revision(source, edits).text)


def _markup(source: str) -> list[Any]:
    events = _PARSER.events(re.sub(r"\n[ \t>]*", "\n", source))
    return [event for event in events if _named(event)[0] not in ("Text", "SoftBreak")]
