"""The prose of Word's paragraphs, whatever runs it has been broken into."""

import html
import re
from dataclasses import dataclass, replace
from functools import partial

from grs_rl.documents.blocks import Piece, Role
from grs_rl.documents.collecting import Collector
from grs_rl.documents.word.nodes import Node

_EMPHASIS = ("rStyle", "b", "i", "u", "strike", "caps", "smallCaps", "color", "highlight")
_OFF = (None, "0", "false", "off", "none", "auto", "000000")
_UNSEEN = ("del", "moveFrom", "mc:Fallback", "pPr", "sdtPr", "rt")
_MARKS = (
    "footnoteReference",
    "endnoteReference",
    "drawing",
    "pict",
    "object",
    "mc:AlternateContent",
)
_HEADING = re.compile(r"heading|title|toc\b|index\b|table of ")
_CODE = re.compile(r"\bcode\b|verbatim|preformatted|source text|macro")
_MONOSPACE = re.compile(r"Courier|Consolas|Menlo|\bMono\b")


@dataclass(frozen=True)
class Text:
    """A `w:t` element, and its run."""

    node: Node
    run: Node


@dataclass(frozen=True)
class _Context:
    role: Role = "prose"
    link: int | None = None
    listed: bool = False


_BODY = _Context()


@dataclass
class _Paragraph:
    """Neighbouring runs that look alike are one element."""

    monospaced: bool = False
    look: tuple[object, ...] = ()
    inside: tuple[int, ...] = ()


class Reader(Collector):
    def __init__(self, source: str, styles: Node | None) -> None:
        super().__init__(source)
        self.texts: list[Text] = []
        self._style_names = {
            style.attributes.get("styleId"): (style.value("name") or "").lower()
            for style in (styles.children if styles else ())
        }
        self._instructions: list[str] = []
        """Of the fields that are open, which may span paragraphs."""
        self._paragraph = _Paragraph()

    def read(self, node: Node, context: _Context = _BODY) -> None:
        if node.name in _UNSEEN:
            return
        if node.name == "p":
            self._read_paragraph(node, context)
        elif node.name == "r":
            self._read_run(node, context)
        elif node.name in ("m:oMath", "m:oMathPara"):
            self.opaque(
                html.unescape(re.sub("<[^>]*>", "", self.source[node.start : node.closes])),
                node.start,
            )
        else:
            context = _within(node, context)
            for child in node.children:
                self.read(child, context)

    def _read_paragraph(self, node: Node, context: _Context) -> None:
        style = self._style(node.value("pPr", "pStyle"))
        if _CODE.search(style):
            context = replace(context, role="opaque")
        # A text box's paragraphs stand inside a run of another.
        outer = self.pieces, self._paragraph
        runs = [child for child in node.children if child.name == "r" and child.find("t")]
        self.pieces, self._paragraph = [], _Paragraph(all(map(_is_monospaced, runs)))
        for child in node.children:
            self.read(child, context)
        heading = bool(_HEADING.match(style.removeprefix("sub")))
        heading |= node.value("pPr", "outlineLvl") not in (None, "9")
        listed = context.listed or "list" in style or bool(node.find("pPr", "numPr"))
        self.end_block(heading, listed, partial(html.escape, quote=False))
        self.pieces, self._paragraph = outer

    def _read_run(self, run: Node, context: _Context) -> None:
        for child in run.children:
            if child.name == "t":
                self._read_text(Text(child, run), context)
            elif child.name == "fldChar":
                if (kind := child.attributes.get("fldCharType")) == "begin":
                    self._instructions.append("")
                elif kind == "end":
                    del self._instructions[-1:]
            elif child.name == "instrText" and self._instructions:
                self._instructions[-1] += self.source[slice(*content(self.source, child))]
            elif child.name in ("br", "cr"):
                self.line_break(child.start)
            elif child.name in ("tab", "ptab", "noBreakHyphen"):
                seen = "-" if child.name == "noBreakHyphen" else " "
                self.add(Piece(seen, child.start, child.start, role="locked"))
            elif child.name == "sym":
                self.opaque("", child.start)
            elif child.name in _MARKS:
                self.mark()
                self.read(child)

    def _read_text(self, text: Text, context: _Context) -> None:
        run, (start, end) = text.run, content(self.source, text.node)
        if run.value("rPr", "vanish") not in _OFF:
            return
        if run.value("rPr", "vertAlign") == "superscript" and not self.takes_power():
            self.mark()
            return
        look = tuple((k, value) for k in _EMPHASIS if (value := run.value("rPr", k)) not in _OFF)
        look += (("link", str(context.link)),) if context.link else ()
        if look != self._paragraph.look:
            self._paragraph.look = look
            self._paragraph.inside = (next(self.elements),) if look else ()
        self.texts.append(text)
        role = "opaque" if "<" in self.source[start:end] else self._role(run, context)
        self.spelled(start, end, self._paragraph.inside, role, entities=True)

    def _role(self, run: Node, context: _Context) -> Role:
        computed = not all(map(_is_link, self._instructions))
        code = _CODE.search(self._style(run.value("rPr", "rStyle")))
        typed = _is_monospaced(run) and not self._paragraph.monospaced
        if computed or code or typed or run.value("rPr", "vertAlign") not in (None, "baseline"):
            return "opaque"
        return (
            "locked" if context.role == "prose" and run.find("rPr", "rPrChange") else context.role
        )

    def _style(self, key: str | None) -> str:
        return self._style_names.get(key) or (key or "").lower()


def content(source: str, node: Node) -> tuple[int, int]:
    """The span between an element's tags."""
    start = source.index(">", node.start) + 1
    return start, max(start, node.closes)


def _within(node: Node, context: _Context) -> _Context:
    if node.name in ("tc", "footnote", "endnote"):
        return replace(context, listed=True)
    if node.name == "hyperlink" or (
        node.name == "fldSimple" and _is_link(node.attributes.get("instr", ""))
    ):
        return replace(context, link=node.start)
    filled = ("dataBinding", "showingPlcHdr", "dropDownList", "date", "text", "comboBox")
    if node.name == "fldSimple" or (
        node.name == "sdt" and any(node.find("sdtPr", k) for k in filled)
    ):
        return replace(context, role="opaque")
    # Someone's pending revision stays theirs to settle.
    if node.name in ("ins", "moveTo") and context.role == "prose":
        return replace(context, role="locked")
    return context


def _is_link(instruction: str) -> bool:
    return instruction.lstrip().startswith("HYPERLINK")


def _is_monospaced(run: Node) -> bool:
    fonts = run.find("rPr", "rFonts")
    return bool(fonts and _MONOSPACE.search(fonts.attributes.get("ascii", "")))
