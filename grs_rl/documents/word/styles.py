"""The format that text has in effect, whether it is set directly or comes from styles."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, partial
from itertools import islice

from grs_rl.documents.word.nodes import Node

Properties = Mapping[str, str]
"""Settings by the names of their elements. A font is under "font". What is off is ""."""

_MAX_ANCESTORS = 50
"""It also ends a chain of `basedOn` that comes back to itself."""
_OFF = ("0", "false", "off", "none", "auto", "000000", "baseline")
_TOGGLES = ("b", "i", "strike", "caps", "smallCaps", "vanish")
_HEADING = re.compile(r"(?:sub)?(?:heading|title)|toc\b|index\b|table of ")
_CODE = re.compile(r"\bcode\b|verbatim|preformatted|source text|macro")
_BODY_LEVEL = "9"


@dataclass(frozen=True)
class Format:
    """Of a paragraph, or of a run."""

    names: tuple[str, ...]
    """Of its style, and then of those that this is based on."""
    text: Properties
    outline_level: str | None = None
    numbered: bool = False

    @property
    def is_code(self) -> bool:
        return any(map(_CODE.search, self.names))

    @property
    def is_listed(self) -> bool:
        return self.numbered or any("list" in name for name in self.names)

    @property
    def is_heading(self) -> bool:
        """A style may borrow a heading's look, and declare that it is body text."""
        if self.outline_level == _BODY_LEVEL:
            return any(map(_HEADING.match, self.names[:1]))
        return self.outline_level is not None or any(map(_HEADING.match, self.names))


class Styles:
    def __init__(self, root: Node | None) -> None:
        styles = [node for node in root.children if node.name == "style"] if root else []
        by_key = {style.attributes.get("styleId", ""): style for style in styles}
        self._style = cache(partial(_resolved, by_key))
        self._defaults = _properties(root and root.find("docDefaults", "rPrDefault", "rPr"))
        self._default_keys = {
            style.attributes.get("type"): key
            for key, style in by_key.items()
            if is_on(style.attributes.get("default"))
        }

    def of_paragraph(self, node: Node) -> Format:
        style = self._style(node.value("pPr", "pStyle") or self._default_keys.get("paragraph"))
        return Format(
            style.names,
            {**self._defaults, **style.text},
            node.value("pPr", "outlineLvl") or style.outline_level,
            style.numbered or bool(node.find("pPr", "numPr")),
        )

    def of_run(self, node: Node, paragraph: Format) -> Format:
        style = self._style(node.value("rPr", "rStyle"))
        # ECMA-376, 17.7.3: what both the paragraph's style and the run's switch on is off.
        toggled = {
            name: "1" if bool(style.text[name]) != bool(paragraph.text.get(name)) else ""
            for name in _TOGGLES
            if name in style.text
        }
        own = _properties(node.find("rPr"))
        return Format(style.names, {**paragraph.text, **style.text, **toggled, **own})


def is_on(value: str | None) -> bool:
    return value is not None and value not in _OFF


def _resolved(styles: Mapping[str, Node], key: str | None) -> Format:
    chain = list(islice(_lineage(styles, key), _MAX_ANCESTORS))
    names = [style.value("name") or style.attributes.get("styleId", "") for style in chain]
    return Format(
        tuple(name.lower() for name in names or [key or ""]),
        {k: v for style in reversed(chain) for k, v in _properties(style.find("rPr")).items()},
        next(filter(None, (style.value("pPr", "outlineLvl") for style in chain)), None),
        any(style.find("pPr", "numPr") for style in chain),
    )


def _lineage(styles: Mapping[str, Node], key: str | None) -> Iterator[Node]:
    while key and (style := styles.get(key)):
        yield style
        key = style.value("basedOn")


def _properties(node: Node | None) -> Properties:
    found = {}
    for child in node.children if node else ():
        if child.name != "rFonts":
            value = child.attributes.get("val", "1")
            found[child.name] = ("1" if value in ("true", "on") else value) if is_on(value) else ""
        elif font := child.attributes.get("asciiTheme") or child.attributes.get("ascii"):
            found["font"] = font
    return found
