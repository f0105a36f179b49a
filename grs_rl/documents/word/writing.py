"""Edits of the text in `w:t` elements, as edits of the XML that Word reads rightly."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from itertools import count, groupby

from grs_rl.documents.word.nodes import NAMESPACE
from grs_rl.documents.word.texts import Text, content
from rewards.edits import Edit

AUTHOR = "grs-rl"

_PRESERVE = ' xml:space="preserve"'


def plain(source: str, texts: Sequence[Text], splices: Sequence[Edit]) -> list[Edit]:
    edits = []
    for text, own in _by_text(source, texts, splices):
        start, _ = content(source, text.node)
        new = "".join(xml for kind, xml in _stretches(source, text, own) if kind != "del")
        # Without this, Word drops a space that has come to either end.
        if new != new.strip() and "xml:space" not in source[text.node.start : start]:
            edits.append(Edit(start - 1, start - 1, _PRESERVE))
        edits += own
    return edits


def tracked(source: str, texts: Sequence[Text], splices: Sequence[Edit]) -> list[Edit]:
    """A run is cut at each edit, and every piece has the run's properties."""
    taken = set(map(int, re.findall(r""":id=["'](\d{1,10})["']""", source)))
    # Comments and headers number their own revisions, from nothing up.
    numbers = (number for number in count(100_000) if number not in taken)
    # Word writes and reads the local time here, despite the "Z".
    date = datetime.now().strftime("%Y-%m-%dT%H:%M:%SZ")
    edits = []
    for text, own in _by_text(source, texts, splices):
        run, node = text.run, text.node
        first = next(child for child in run.children if child.name != "rPr")
        head, tail = source[run.start : first.start], source[run.closes : _end(source, run.closes)]
        prefix = tail[2 : tail.rfind(":") + 1]
        runs = []
        for kind, xml in _stretches(source, text, own):
            tag = "delText" if kind == "del" else "t"
            piece = f"{head}<{prefix}{tag}{_PRESERVE}>{xml}</{prefix}{tag}>{tail}"
            if kind:
                own_prefix = prefix or "w:"  # An attribute has no default namespace.
                values = {"id": next(numbers), "author": AUTHOR, "date": date}
                by = " ".join(f'{own_prefix}{name}="{value}"' for name, value in values.items())
                by += "" if prefix else f' xmlns:w="{NAMESPACE}"'
                piece = f"<{prefix}{kind} {by}>{piece}</{prefix}{kind}>"
            runs.append(piece)
        start, before = (run.start, "") if node is first else (node.start, tail)
        is_last = node is run.children[-1]
        end, after = (run.closes, "") if is_last else (node.closes, head)
        edits.append(Edit(start, _end(source, end), before + "".join(runs) + after))
    return edits


def _by_text(
    source: str, texts: Sequence[Text], splices: Sequence[Edit]
) -> list[tuple[Text, list[Edit]]]:
    """Each text that changes and each copy of it, in the order of the source."""
    starts, changed = [text.node.start for text in texts], []
    for at, group in groupby(splices, lambda splice: bisect_right(starts, splice.start) - 1):
        own, (start, _) = list(group), content(source, texts[at].node)
        for text in (texts[at], *texts[at].copies):
            by = content(source, text.node)[0] - start
            changed.append((text, [replace(s, start=s.start + by, end=s.end + by) for s in own]))
    return sorted(changed, key=lambda pair: pair[0].node.start)


def _stretches(source: str, text: Text, splices: Sequence[Edit]) -> list[tuple[str, str]]:
    """The element's text in order: "del", "ins" or "" for what stays, each with its XML."""
    (at, end), stretches = content(source, text.node), []
    for splice in splices:
        old = source[splice.start : splice.end]
        stretches += [("", source[at : splice.start]), ("del", old), ("ins", splice.new)]
        at = splice.end
    return [(kind, xml) for kind, xml in (*stretches, ("", source[at:end])) if xml]


def _end(source: str, tag: int) -> int:
    return source.index(">", tag) + 1
