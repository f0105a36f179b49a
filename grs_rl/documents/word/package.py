"""The zip file around a Word document, and the parts of it that hold prose."""

import copy
import io
import posixpath
import zipfile
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from xml.parsers.expat import ExpatError

from grs_rl.documents.word.nodes import Node, parse
from grs_rl.errors import UsageError, first_line
from rewards.edits import Edit, Revision

MAX_UNPACKED = 200_000_000
MAX_XML = 50_000_000
"""Of the parts that are parsed, which take many times their size in memory."""
MAX_ELEMENTS = 1_000_000
"""In those parts. Six bytes can spell an element, which takes hundreds once it is parsed."""

_OLE = b"\xd0\xcf\x11\xe0"
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    ExpatError,
    EOFError,
    ValueError,
    LookupError,
    NotImplementedError,
)


@dataclass(frozen=True)
class Package:
    entries: Sequence[tuple[zipfile.ZipInfo, bytes]]
    stories: Mapping[str, str]
    """The XML of the body, the footnotes and the endnotes, by the name of each part."""
    source: str
    """The stories, end to end."""
    roots: Sequence[Node]
    styles: Node | None
    settings: Node | None
    margins: Sequence[tuple[str, Node]]
    """The XML of each header and footer, and its root. They are read, and never written."""

    @classmethod
    def of(cls, name: str, data: bytes) -> "Package":
        if data.startswith(_OLE):
            if "EncryptedPackage".encode("utf-16-le") in data:
                raise UsageError(f"{name} is encrypted; save a copy without its password")
            raise UsageError(f"{name} is in the old .doc format; save it as .docx")
        try:
            return cls._read(name, _unpacked(name, data))
        except UsageError:
            raise
        except KeyError as error:
            raise UsageError(f"{name} is damaged or not a Word file: it lacks {error}") from None
        except _DAMAGE as error:
            raise UsageError(f"{name} is damaged or not a Word file: {first_line(error)}") from None

    @classmethod
    def _read(cls, name: str, entries: Sequence[tuple[zipfile.ZipInfo, bytes]]) -> "Package":
        parts, parsed, elements = {info.filename.lower(): data for info, data in entries}, 0, 0

        def xml(part: str, offset: int = 0) -> Node:
            nonlocal parsed, elements
            parsed += len(parts[part])
            if parsed > MAX_XML:
                raise UsageError(
                    f"{name}: its text unpacks to over the limit of {MAX_XML // 10**6} MB"
                )
            elements += parts[part].count(b"<") - parts[part].count(b"</")
            if elements > MAX_ELEMENTS:
                raise UsageError(f"{name} is over the limit of {MAX_ELEMENTS:,} XML elements")
            return parse(parts[part], offset)

        main = dict(_targets(xml("_rels/.rels"), ""))["officeDocument"]
        folder, file = posixpath.split(main)
        links = posixpath.join(folder, "_rels", f"{file}.rels")
        targets = _targets(xml(links), folder) if links in parts else []
        targets = [(kind, part) for kind, part in targets if part in parts]
        related = dict(targets)
        notes = [related[kind] for kind in ("footnotes", "endnotes") if kind in related]
        stories = {part: parts[part].decode() for part in (main, *notes)}
        roots = list(map(xml, stories, accumulate(map(len, stories.values()), initial=0)))
        if roots[0].name != "document":
            raise UsageError(f"{name} is another kind of Office file, not a Word document")
        styles, settings = (
            xml(related[k]) if k in related else None for k in ("styles", "settings")
        )
        margins = [(parts[p].decode(), xml(p)) for k, p in targets if k in ("header", "footer")]
        return cls(entries, stories, "".join(stories.values()), roots, styles, settings, margins)

    def saved(self, splices: Sequence[Edit]) -> bytes:
        """With these edits of `source`."""
        changed, at = {}, 0
        for part, xml in self.stories.items():
            own = (s for s in splices if at <= s.start < at + len(xml))
            edits = tuple(replace(s, start=s.start - at, end=s.end - at) for s in own)
            changed[part] = Revision(xml, edits).text.encode()
            at += len(xml)
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            for info, data in self.entries:
                archive.writestr(copy.copy(info), changed.get(info.filename.lower(), data))
        return packed.getvalue()


def _unpacked(name: str, data: bytes) -> list[tuple[zipfile.ZipInfo, bytes]]:
    entries = []
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(info.file_size for info in archive.infolist()) > MAX_UNPACKED:
            raise UsageError(f"{name} unpacks to over the limit of {MAX_UNPACKED // 10**6} MB")
        for info in archive.infolist():
            if info.flag_bits & 1:
                raise UsageError(f"{name} is encrypted; save a copy without its password")
            if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile("it is packed in a way that Word does not read")
            # Asked for no size, zipfile inflates far past the one that a part declares.
            with archive.open(info) as part:
                entries.append((info, part.read(info.file_size + 1)))
    return entries


def _targets(relationships: Node, folder: str) -> list[tuple[str, str]]:
    """The parts that another part refers to, each after its kind."""
    links = (link.attributes for link in relationships.children)
    paths = ((link["Type"], posixpath.join("/", folder, link["Target"])) for link in links)
    return [(posixpath.basename(kind), posixpath.normpath(to)[1:].lower()) for kind, to in paths]
