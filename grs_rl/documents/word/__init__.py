"""Word files. Edits are spliced into the XML as text, so nothing else is written afresh."""

from collections.abc import Sequence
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
    reader = Reader(package.source, Styles(package.styles))
    for root in package.roots:
        reader.read(root, Context(locked=forbids_edits(package.settings)))

    def write(splices: Sequence[Edit], track: bool) -> bytes:
        as_xml = tracked if track or tracks_edits(package.settings) else plain
        return package.saved(as_xml(package.source, reader.texts, splices))

    return Document(data, reader.blocks, partial(write, track=False), partial(write, track=True))
