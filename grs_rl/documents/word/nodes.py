"""XML elements that know where they stand in the source."""

from dataclasses import dataclass, field
from xml.parsers import expat

from grs_rl.documents.collecting import code_points

NAMESPACE = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"

_MAX_DEPTH = 200
_PREFIXES = {
    NAMESPACE: "",
    "http://purl.oclc.org/ooxml/wordprocessingml/main": "",
    "http://schemas.openxmlformats.org/officeDocument/2006/math": "m:",
    "http://purl.oclc.org/ooxml/officeDocument/math": "m:",
    "http://schemas.openxmlformats.org/markup-compatibility/2006": "mc:",
}


@dataclass(slots=True)
class Node:
    name: str
    """Word's own elements have no prefix. One of a namespace that we do not read has "other:"."""
    attributes: dict[str, str]
    start: int
    closes: int = 0
    """Where its end tag starts."""
    children: list["Node"] = field(default_factory=list)

    def find(self, *path: str) -> "Node | None":
        child = next((child for child in self.children if child.name == path[0]), None)
        return child.find(*path[1:]) if child and path[1:] else child

    def value(self, *path: str) -> str | None:
        """A property's setting. One that is merely present is "1"."""
        return node.attributes.get("val", "1") if (node := self.find(*path)) else None


def parse(data: bytes, offset: int = 0) -> Node:
    """Raises `expat.ExpatError`. Places are code points, counted from `offset`."""
    parser, place = expat.ParserCreate(namespace_separator=" "), code_points(data)
    stack = [Node("", {}, 0)]

    def start(name: str, attributes: dict[str, str]) -> None:
        if len(stack) > _MAX_DEPTH:
            raise expat.ExpatError(f"elements are nested over {_MAX_DEPTH} deep")
        space, _, local = name.rpartition(" ")
        own = {key.rpartition(" ")[2]: value for key, value in attributes.items()}
        node = Node(
            _PREFIXES.get(space, "other:") + local, own, offset + place(parser.CurrentByteIndex)
        )
        stack[-1].children.append(node)
        stack.append(node)

    def end(_: str) -> None:
        stack.pop().closes = offset + place(parser.CurrentByteIndex)

    def doctype(*_: object) -> None:
        raise expat.ExpatError("it declares a document type, which Word never does")

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.StartDoctypeDeclHandler = doctype
    try:
        parser.Parse(data, True)
    finally:
        # The handlers refer to the parser, and that cycle would keep the tree in memory.
        parser.StartElementHandler = parser.EndElementHandler = None
    return stack[0].children[0]
