"""The prose of HTML. Attributes, comments, scripts and code are never part of it."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from html.parser import HTMLParser

from grs_rl.documents.blocks import Block, Nest, Role
from grs_rl.documents.collecting import Collector
from grs_rl.documents.site_code import body_start, filled, in_html
from rewards.edits import Span

_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_LISTED = {"li", "td", "th", "dd", "dt", "caption", "figcaption"}
_SKIPPED = {"script", "style", "title", "pre", "xmp", "textarea", "select", "template", "iframe"}
_BLOCKS = {
    *_HEADINGS | _LISTED | _SKIPPED,
    *("address", "article", "aside", "blockquote", "body", "button", "center", "details", "dialog"),
    *("div", "dl", "fieldset", "figure", "footer", "form", "head", "header", "hgroup", "hr"),
    *("html", "legend", "main", "menu", "nav", "noscript", "ol", "option", "p", "section"),
    *("summary", "table", "tbody", "tfoot", "thead", "tr", "ul"),
}
_OPAQUE = {"code", "kbd", "samp", "var", "tt", "math", "sub"}
_UNSEEN = {"svg", "del", "rt", "annotation"}
_VOID = {
    "area",
    "base",
    "br",
    "col",
    "embed",
    "hr",
    "img",
    "input",
    "link",
    "meta",
    "param",
    "source",
    "track",
    "wbr",
}
_ROLES: dict[str, Role] = {
    "q": "quoted",
    "blockquote": "quoted",
    "button": "locked",
    "label": "locked",
}
_CELLS, _SECTIONS = ("td", "th", "caption", "colgroup"), ("thead", "tbody", "tfoot")
_ENDS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(_CELLS, _CELLS),
    "tr": (*_CELLS, "tr"),
    **dict.fromkeys(_SECTIONS, (*_CELLS, "tr", *_SECTIONS)),
    "li": ("li",),
    **dict.fromkeys(("dd", "dt"), ("dd", "dt")),
    **dict.fromkeys(("rt", "rp"), ("rt", "rp")),
    "body": ("head",),
}
"""The elements that a start tag ends, where their end tags were left out."""
_LISTS = {"table", "ul", "ol", "menu", "dl"}
_IN_A_PARAGRAPH = {"script", "style", "textarea", "select", "template", "iframe", "button"}
_ENDS_A_PARAGRAPH = _BLOCKS - _IN_A_PARAGRAPH
_CONTAINERS = {tag: tag for tag in ("ul", "ol", "li", "table", "tr", "td", "blockquote")}
_CONTAINERS |= {"menu": "ul", "th": "td"}
_MAX_DEPTH = 16


@dataclass(frozen=True)
class Context:
    """What the open elements make of the text in them."""

    name: str = ""
    inside: tuple[int, ...] = ()
    role: Role = "prose"
    unseen: bool = False
    heading: bool = False
    listed: bool = False
    nest: Nest = ()


class Page(Collector):
    """Follows the open elements. Markdown, which may hold HTML, opens its own here too."""

    def __init__(self, source: str, code: list[Span]) -> None:
        """`code` is what a site generator will replace, in order."""
        super().__init__(source)
        self.copy, self._code = filled(source, code), code
        self._contexts = [Context()]
        self._depths: dict[str, list[int]] = defaultdict(list)

    @property
    def context(self) -> Context:
        return self._contexts[-1]

    def open(self, context: Context, inline: bool) -> None:
        if inline:
            context = replace(context, inside=(*context.inside[-_MAX_DEPTH:], next(self.elements)))
        else:
            self.flush()
        self._depths[context.name].append(len(self._contexts))
        self._contexts.append(context)

    def close(self, name: str, inline: bool) -> None:
        """Elements that were left open inside it end with it."""
        if not inline:
            self.flush()
        depth = self._innermost([name])
        while 0 < depth < len(self._contexts):
            self._depths[self._contexts.pop().name].pop()

    def flush(self) -> None:
        self.end_block(self.context.heading, self.context.listed, self.context.nest)

    def text(self, start: int, end: int, entities: bool) -> None:
        inside, role = self.context.inside, self.context.role
        if self.context.unseen:
            return
        first = bisect_right(self._code, start, key=lambda span: span[1])
        last = bisect_right(self._code, end - 1, key=lambda span: span[0])
        for i, j in self._code[first:last]:
            self.spelled(start, max(start, i), inside, role, entities)
            self.opaque(self.source[i:j], i, inside)
            start = min(j, end)
        self.spelled(start, end, inside, role, entities)

    def read_html(self, start: int, end: int) -> None:
        _Tokens(self, start, end).read()

    def open_tag(self, tag: str, attributes: dict[str, str | None], at: int) -> None:
        self._end_omitted(tag)
        if tag == "br":
            self.line_break(at)
        elif tag == "hr":
            self.flush()
        elif tag == "img":
            self.mark()
        elif tag not in _VOID:
            self.open(self._within(tag, attributes), inline=tag not in _BLOCKS)

    def _end_omitted(self, tag: str) -> None:
        """A list or a table that has opened since then shields what is outside it."""
        if tag in _ENDS_A_PARAGRAPH and self._innermost(["p"]) > self._innermost(_IN_A_PARAGRAPH):
            self.close("p", inline=False)
        for name in _ENDS.get(tag, ()):
            shields = ["table"] if name in _ENDS["tbody"] else _LISTS
            if self._innermost([name]) > self._innermost(shields):
                self.close(name, inline=name in ("rt", "rp"))

    def _innermost(self, names: Iterable[str]) -> int:
        """Its depth, or 0 if none of them is open."""
        return max((depth for name in names for depth in self._depths[name][-1:]), default=0)

    def _within(self, tag: str, attributes: dict[str, str | None]) -> Context:
        outer, classes = self.context, (attributes.get("class") or "").split()
        note = (tag == "sup" and not self.takes_power()) or attributes.get("role") == "doc-noteref"
        if note:
            self.mark()
        # Whole pages say translate="no" only to silence a browser's offer.
        verbatim = attributes.get("translate") == "no" and tag not in ("html", "body")
        opaque = tag in _OPAQUE or tag == "sup" or "math" in classes or verbatim
        nest, start = outer.nest, re.fullmatch(r"\d{1,9}", attributes.get("start") or "")
        if tag in _CONTAINERS:
            nest = self.nested(nest, _CONTAINERS[tag], int(start[0]) if start else 1)
        return Context(
            tag,
            outer.inside,
            "opaque" if opaque or outer.role == "opaque" else _ROLES.get(tag, outer.role),
            unseen=outer.unseen or note or tag in _SKIPPED or tag in _UNSEEN,
            heading=outer.heading or tag in _HEADINGS,
            listed=outer.listed or tag in _LISTED,
            nest=nest,
        )


class _Tokens(HTMLParser):
    """Reads a copy without entities or code, in which all text has its place in the source."""

    def __init__(self, page: Page, start: int, end: int) -> None:
        super().__init__()
        self._copy = page.copy[start:end].replace("&", "_")
        self._page = page
        self._lines = [start, *(start + match.end() for match in re.finditer("\n", self._copy))]

    def read(self) -> None:
        """Without `close`, a tag that never ends is dropped at once, as a browser drops it."""
        self.feed(self._copy)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._page.open_tag(_name(tag), dict(attrs), self._at())

    def handle_endtag(self, tag: str) -> None:
        self._page.close(_name(tag), inline=tag not in _BLOCKS)

    def handle_data(self, data: str) -> None:
        self._page.text(self._at(), self._at() + len(data), entities=True)

    def handle_pi(self, data: str) -> None:
        if not self._page.context.unseen:
            self._page.opaque("", self._at())

    def _at(self) -> int:
        line, column = self.getpos()
        return self._lines[line - 1] + column


def _name(tag: str) -> str:
    """In a browser, the end tag of any heading ends any other."""
    return "h1" if tag in _HEADINGS else tag


def read_html(source: str) -> list[Block]:
    page = Page(source, [(code.start, code.end) for code in in_html(source)])
    page.read_html(body_start(source), len(source))
    page.flush()
    return page.blocks
