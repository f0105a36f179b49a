"""Word files. Edits are spliced into the XML as text, so nothing else is written afresh."""

from collections.abc import Sequence
from functools import partial

from grs_rl.documents.document import Document
from grs_rl.documents.word.package import Package
from grs_rl.documents.word.reading import Reader
from grs_rl.documents.word.writing import plain, tracked
from rewards.edits import Edit


def open_word(name: str, data: bytes) -> Document:
    package = Package.of(name, data)
    reader = Reader(package.source, package.styles)
    for root in package.roots:
        reader.read(root)

    def write(splices: Sequence[Edit], track: bool) -> bytes:
        return package.saved((tracked if track else plain)(package.source, reader.texts, splices))

    return Document(data, reader.blocks, partial(write, track=False), partial(write, track=True))
