"""A model writes whole sentences with straight quotes. Real text keeps its own ways."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from grs_rl.systems.result import Alternative, Result, is_required
from rewards.alignment import align
from rewards.edits import Edit, Revision, touch

_STRAIGHT = str.maketrans("‘’“”", "''\"\"")
_STOPS = re.compile("[.!?]")


def in_source_manner(result: Result) -> Result:
    source, edits = result.source, result.edits
    by_glossary = bool(edits) and all(map(is_required, edits))

    def mended(text: str) -> str:
        return _with_its_quotes(source, text if by_glossary else _with_its_edges(source, text))

    if (text := mended(result.text)) != result.text:
        edits = tuple(replace(e, risk=_risk(e, result.edits)) for e in align(source, text).edits)
    alternatives: dict[str, Alternative] = {}
    for each in result.alternatives:
        own = mended(each.text)
        alternatives.setdefault(own, replace(each, text=own))
    path = tuple(replace(step, text=mended(step.text)) for step in result.path)
    return replace(
        result, text=text, edits=edits, path=path, alternatives=tuple(alternatives.values())
    )


def _with_its_edges(source: str, text: str) -> str:
    """A list item or a cell gains no full stop and no capital, and keeps its colon or comma."""
    old, new = _ending(source), _ending(text)
    if _STOPS.search(new) and not _STOPS.search(old):
        mark = old[-1] if old.endswith((":", ";", ",")) else ""
        text = text.removesuffix(new) + _STOPS.sub("", new).rstrip(":;, ") + mark
    first = text.partition(" ")[0]
    if source[:1].islower() and first.istitle() and first not in source and first != "I":
        return text[0].lower() + text[1:]
    return text


def _ending(text: str) -> str:
    """All after the last word, as a stop may stand inside brackets and quotation marks."""
    return "".join(takewhile(lambda character: not character.isalnum(), reversed(text)))[::-1]


def _with_its_quotes(source: str, text: str) -> str:
    """Each that stays is the source's own, and a new one is curly if the source's are."""
    if text == source or source.translate(_STRAIGHT) == source:
        return text
    for straight, opening, closing in ("'‘’", '"“”'):
        if straight not in source and (opening in source or closing in source):
            opens = rf"(?<![^\s(\[—–‘“\"]){straight}(?=[^\s.,;:!?)])"
            text = re.sub(opens, opening, text).replace(straight, closing)
    bare = align(source.translate(_STRAIGHT), text.translate(_STRAIGHT))
    spans = zip(bare.edits, bare.new_spans(), strict=True)
    return Revision(source, tuple(replace(e, new=text[i:j]) for e, (i, j) in spans)).text


def _risk(edit: Edit, judged: Sequence[Edit]) -> float | None:
    """That of the edit which it was, or else the highest beside it."""
    near = [e for e in judged if e.start <= edit.start and edit.end <= e.end]
    near = near or [e for e in judged if touch((e.start, e.end), (edit.start, edit.end))]
    return max((e.risk for e in near if e.risk is not None), default=None)
