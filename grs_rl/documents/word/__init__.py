"""Word files. Edits are spliced into the XML as text, so nothing else is written afresh."""

from collections.abc import Iterator, Sequence
from functools import partial

from grs_rl.documents.document import Document
from grs_rl.documents.word.package import Package
from grs_rl.documents.word.reading import Context, Reader
from grs_rl.documents.word.settings import forbids_edits, tracks_edits
from grs_rl.documents.word.styles import Styles
from grs_rl.documents.word.writing import plain, tracked
from rewards.edits import Edit


def open_word(name: str, data: bytes) -> Document:
    package = Package.of(name, data)
    styles = Styles(package.styles)
    reader = Reader(package.source, styles)
    for root in package.roots:
        reader.read(root, Context(locked=forbids_edits(package.settings)))

    def write(splices: Sequence[Edit], track: bool) -> bytes:
        as_xml = tracked if track or tracks_edits(package.settings) else plain
        return package.saved(as_xml(package.source, reader.texts, splices))

    writers = partial(write, track=False), partial(write, track=True)
    margins = tuple(dict.fromkeys(_margins(package, styles)))
    return Document(data, reader.blocks, *writers, margins=margins)


def _margins(package: Package, styles: Styles) -> Iterator[str]:
    for source, root in package.margins:
        reader = Reader(source, styles)
        reader.read(root, Context())
        yield from (block.text for block in reader.blocks)
