"""The prose of Word's paragraphs, whatever runs it has been broken into."""

import html
import re
from collections import defaultdict
from dataclasses import dataclass, replace

from grs_rl.documents.blocks import Nest, Piece, Role
from grs_rl.documents.collecting import Collector
from grs_rl.documents.word import fonts
from grs_rl.documents.word.nodes import Node
from grs_rl.documents.word.styles import Format, Styles
from grs_rl.documents.word.texts import Text, content, spelling, twins

_EMPHASIS = ("rStyle", "b", "i", "u", "strike", "caps", "smallCaps", "color", "highlight")
_UNSEEN = ("del", "moveFrom", "pPr", "sdtPr", "rt")
_MARKS = (
    "footnoteReference",
    "endnoteReference",
    "drawing",
    "pict",
    "object",
    "mc:AlternateContent",
)
_FILLED_IN = ("dataBinding", "showingPlcHdr", "dropDownList", "date", "text", "comboBox")
_CONTAINERS = {"tbl": "table", "tr": "tr", "tc": "td"}


@dataclass(frozen=True)
class Context:
    opaque: bool = False
    locked: bool = False
    link: int | None = None
    listed: bool = False
    nest: Nest = ()


@dataclass
class _Field:
    start: int
    instruction: str = ""


@dataclass
class _Paragraph:
    """Neighbouring runs that look alike are one element."""

    format: Format
    monospaced: bool = False
    look: tuple[object, ...] = ()
    inside: tuple[int, ...] = ()


class Reader(Collector):
    def __init__(self, source: str, styles: Styles) -> None:
        super().__init__(source)
        self.texts: list[Text] = []
        self._styles = styles
        self._fields: list[_Field] = []
        """Those that are open, which may span paragraphs."""
        self._copies: defaultdict[int, list[Text]] = defaultdict(list)
        """By where the text that they copy starts."""
        self._paragraph = _Paragraph(Format((), {}))
        self._last_nest: Nest = ()

    def read(self, node: Node, context: Context) -> None:
        if node.name in _UNSEEN:
            return
        if node.name == "p":
            self._read_paragraph(node, context)
        elif node.name == "r":
            self._read_run(node, context)
        elif node.name == "mc:AlternateContent" and node.children:
            self._read_first_choice(node, context)
        elif node.name in ("m:oMath", "m:oMathPara"):
            self.opaque(
                html.unescape(re.sub("<[^>]*>", "", self.source[node.start : node.closes])),
                node.start,
            )
        else:
            context = _within(node, context)
            if node.name in _CONTAINERS:
                context = replace(context, nest=self.nested(context.nest, _CONTAINERS[node.name]))
            for child in node.children:
                self.read(child, context)

    def _read_first_choice(self, node: Node, context: Context) -> None:
        """Programs differ in the copy that they show, so all take an edit or none does."""
        shown, *others = node.children
        pairs = twins(self.source, shown, others)
        for text, copy in pairs or ():
            self._copies[text.node.start] += [copy, *self._copies[copy.node.start]]
        self.read(shown, replace(context, locked=context.locked or pairs is None))

    def _read_paragraph(self, node: Node, context: Context) -> None:
        own = self._styles.of_paragraph(node)
        context = replace(context, opaque=context.opaque or own.is_code)
        # A text box's paragraphs stand inside a run of another.
        outer = self.pieces, self._paragraph
        runs = (child for child in node.children if child.name == "r" and child.find("t"))
        typed = (fonts.is_monospaced(_font(self._styles.of_run(run, own))) for run in runs)
        monospaced = fonts.is_monospaced(_font(own)) or all(typed)
        self.pieces, self._paragraph = [], _Paragraph(own, monospaced)
        for child in node.children:
            self.read(child, context)
        listed = context.listed or own.is_listed
        is_item = (
            own.is_listed and not own.is_heading and node.value("pPr", "numPr", "numId") != "0"
        )
        self._last_nest = self._item(node, context.nest) if is_item else context.nest
        self.end_block(own.is_heading, listed, self._last_nest)
        self.pieces, self._paragraph = outer

    def _item(self, paragraph: Node, outer: Nest) -> Nest:
        """Word has no element for a list: an item joins those before it, at its own level."""
        level = re.fullmatch("[0-8]", paragraph.value("pPr", "numPr", "ilvl") or "")
        *above, _ = ["ul", "li"] * (int(level[0] if level else 0) + 1)
        nest = outer
        for tag in above:
            last = self._last_nest[: len(nest) + 1]
            goes_on = len(last) > len(nest) and last[:-1] == nest and last[-1][0] == tag
            nest = last if goes_on else self.nested(nest, tag)
        return self.nested(nest, "li")

    def _read_run(self, run: Node, context: Context) -> None:
        own = self._styles.of_run(run, self._paragraph.format)
        for child in run.children:
            if child.name == "fldChar":
                if (kind := child.attributes.get("fldCharType")) == "begin":
                    self._fields.append(_Field(child.start))
                elif kind == "end":
                    del self._fields[-1:]
            elif child.name == "instrText" and self._fields:
                self._fields[-1].instruction += spelling(self.source, child)
            elif own.text.get("vanish"):
                continue
            elif child.name == "t":
                self._read_text(Text(child, run, self._copies.get(child.start, ())), own, context)
            elif child.name in ("br", "cr"):
                self.line_break(child.start)
            elif child.name in ("tab", "ptab", "noBreakHyphen"):
                seen = "-" if child.name == "noBreakHyphen" else " "
                self.add(Piece(seen, child.start, child.start, role="locked"))
            elif child.name == "sym":
                self.opaque(_symbol(child), child.start)
            elif child.name in _MARKS:
                self.mark()
                self.read(child, Context(locked=context.locked))

    def _read_text(self, text: Text, own: Format, context: Context) -> None:
        start, end = content(self.source, text.node)
        if own.text.get("vertAlign") == "superscript" and not self.takes_power():
            self.mark()
        elif fonts.draws_signs(_font(own)):
            for part in re.findall(r"\s+|\S+", html.unescape(self.source[start:end])):
                if part.isspace():
                    self.add(Piece(" ", start, start, role="locked"))
                else:
                    self.opaque(fonts.signs(part, _font(own)), start)
        else:
            self.texts.append(text)
            role = "opaque" if "<" in self.source[start:end] else self._role(text.run, own, context)
            self.spelled(start, end, self._inside(own, context), role, entities=True)

    def _inside(self, own: Format, context: Context) -> tuple[int, ...]:
        paragraph, usual = self._paragraph, self._paragraph.format.text
        settings = ((name, own.text.get(name, "")) for name in _EMPHASIS)
        look: tuple[object, ...] = tuple((k, v) for k, v in settings if v != usual.get(k, ""))
        # A field's text is prose only if the field is a link.
        if link := self._fields[-1].start if self._fields else context.link:
            look += (link,)
        if look != paragraph.look:
            paragraph.look, paragraph.inside = look, (next(self.elements),) if look else ()
        return paragraph.inside

    def _role(self, run: Node, own: Format, context: Context) -> Role:
        computed = not all(_is_link(field.instruction) for field in self._fields)
        typed = fonts.is_monospaced(_font(own)) and not self._paragraph.monospaced
        if context.opaque or computed or typed or own.is_code or own.text.get("vertAlign"):
            return "opaque"
        return "locked" if context.locked or run.find("rPr", "rPrChange") else "prose"


def _within(node: Node, context: Context) -> Context:
    if node.name in ("tc", "footnote", "endnote"):
        return replace(context, listed=True)
    if node.name == "hyperlink" or (
        node.name == "fldSimple" and _is_link(node.attributes.get("instr", ""))
    ):
        return replace(context, link=node.start)
    if node.name == "fldSimple":
        return replace(context, opaque=True)
    if node.name == "sdt" and (control := node.find("sdtPr")):
        # "sdtLocked" only keeps the control from being deleted.
        locked = control.value("lock") in ("contentLocked", "sdtContentLocked")
        return replace(
            context,
            opaque=context.opaque or any(map(control.find, _FILLED_IN)),
            locked=context.locked or locked or bool(control.find("group")),
        )
    # Someone's pending revision stays theirs to settle.
    return replace(context, locked=True) if node.name in ("ins", "moveTo") else context


def _is_link(instruction: str) -> bool:
    return instruction.lstrip().upper().startswith("HYPERLINK")


def _font(own: Format) -> str:
    return own.text.get("font", "")


def _symbol(node: Node) -> str:
    code = re.fullmatch("(?i)(?:F0|00)?([2-9A-F][0-9A-F])", node.attributes.get("char", ""))
    return fonts.signs(chr(int(code[1], 16)), node.attributes.get("font", "")) if code else ""
