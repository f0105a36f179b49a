"""The `w:t` elements that hold a document's text, and the copies that Word keeps of some."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from grs_rl.documents.word.nodes import Node


@dataclass(frozen=True)
class Text:
    """A `w:t` element, and its run."""

    node: Node
    run: Node
    copies: Sequence["Text"] = ()
    """They are spelled alike, and take the same edits."""


def content(source: str, node: Node) -> tuple[int, int]:
    """The span between an element's tags."""
    start = source.index(">", node.start) + 1
    return start, max(start, node.closes)


def spelling(source: str, node: Node) -> str:
    return source[slice(*content(source, node))]


def twins(source: str, shown: Node, others: Sequence[Node]) -> list[tuple[Text, Text]] | None:
    """Each text of a text box with its copy for other programs, or None if the two differ."""
    own, pairs = list(_texts_in(shown)), list[tuple[Text, Text]]()
    for copy in filter(None, (list(_texts_in(other)) for other in others)):
        if [spelling(source, t.node) for t in own] != [spelling(source, t.node) for t in copy]:
            return None
        pairs += zip(own, copy, strict=True)
    return pairs


def _texts_in(node: Node) -> Iterator[Text]:
    for child in node.children:
        if (node.name, child.name) == ("r", "t"):
            yield Text(child, node)
        else:
            yield from _texts_in(child)
