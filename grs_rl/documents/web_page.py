"""The prose of HTML. Attributes, comments, scripts and code are never part of it."""

import html
import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import partial
from html.parser import HTMLParser

from grs_rl.documents.blocks import Block, Role
from grs_rl.documents.collecting import Collector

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
_PHP = re.compile(r"<\?(?:php|=).*?(?:\?>|\Z)", re.DOTALL)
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


class Page(Collector):
    """Follows the open elements. Markdown, which may hold HTML, opens its own here too."""

    def __init__(self, source: str) -> None:
        super().__init__(source)
        self._contexts, self._open = [Context()], Counter[str]()

    @property
    def context(self) -> Context:
        return self._contexts[-1]

    def open(self, context: Context, inline: bool) -> None:
        if inline:
            context = replace(context, inside=(*context.inside[-_MAX_DEPTH:], next(self.elements)))
        else:
            self.flush()
        self._contexts.append(context)
        self._open[context.name] += 1

    def close(self, name: str, inline: bool) -> None:
        """Elements that were left open inside it end with it."""
        if not inline:
            self.flush()
        wanted = self._open[name] - 1
        while 0 <= wanted < self._open[name]:
            self._open[self._contexts.pop().name] -= 1

    def flush(self) -> None:
        self.end_block(self.context.heading, self.context.listed, partial(html.escape, quote=False))

    def text(self, start: int, end: int, entities: bool) -> None:
        if not self.context.unseen:
            self.spelled(start, end, self.context.inside, self.context.role, entities)

    def read_html(self, start: int, end: int) -> None:
        _Tokens(self, start, end).read()

    def open_tag(self, tag: str, attributes: dict[str, str | None], at: int) -> None:
        if tag == self.context.name and tag in ("p", *_LISTED):
            self.close(tag, inline=False)
        if tag == "br":
            self.line_break(at)
        elif tag == "hr":
            self.flush()
        elif tag == "img":
            self.mark()
        elif tag not in _VOID:
            self.open(self._within(tag, attributes), inline=tag not in _BLOCKS)

    def _within(self, tag: str, attributes: dict[str, str | None]) -> Context:
        outer, classes = self.context, (attributes.get("class") or "").split()
        note = (tag == "sup" and not self.takes_power()) or attributes.get("role") == "doc-noteref"
        if note:
            self.mark()
        # Whole pages say translate="no" only to silence a browser's offer.
        verbatim = attributes.get("translate") == "no" and tag not in ("html", "body")
        opaque = tag in _OPAQUE or tag == "sup" or "math" in classes or verbatim
        return Context(
            tag,
            outer.inside,
            "opaque" if opaque else outer.role,
            unseen=outer.unseen or note or tag in _SKIPPED or tag in _UNSEEN,
            heading=outer.heading or tag in _HEADINGS,
            listed=outer.listed or tag in _LISTED,
        )


class _Tokens(HTMLParser):
    """Reads a copy without entities or PHP, in which all text has its place in the source."""

    def __init__(self, page: Page, start: int, end: int) -> None:
        super().__init__()
        source = page.source[start:end].replace("&", "_")
        self._copy = _PHP.sub(lambda match: f"<?{'_' * (len(match[0]) - 3)}>", source)
        self._page = page
        self._lines = [start, *(start + match.end() for match in re.finditer("\n", self._copy))]

    def read(self) -> None:
        self.feed(self._copy)
        self.close()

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
    page = Page(source)
    page.read_html(0, len(source))
    page.flush()
    return page.blocks
