"""What a document's author has decided about edits to it."""

from grs_rl.documents.word.nodes import Node
from grs_rl.documents.word.styles import is_on


def forbids_edits(settings: Node | None) -> bool:
    return _restriction(settings) in ("readOnly", "comments", "forms")


def tracks_edits(settings: Node | None) -> bool:
    switched_on = is_on(settings.value("trackRevisions") if settings else None)
    return switched_on or _restriction(settings) == "trackedChanges"


def _restriction(settings: Node | None) -> str | None:
    node = settings.find("documentProtection") if settings else None
    protection = node.attributes if node else {}
    return protection.get("edit") if is_on(protection.get("enforcement")) else None
