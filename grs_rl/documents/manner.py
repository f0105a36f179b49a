"""A model writes whole sentences with straight quotes. A document keeps its own ways."""

import re
from collections.abc import Sequence
from dataclasses import replace

from grs_rl.systems.result import Result
from rewards.edits import Edit, touch


def in_source_manner(result: Result) -> Result:
    text = _with_its_quotes(result.source, _with_its_edges(result.source, result.text))
    if text == result.text:
        return result
    mended = Result(result.source, text).edits
    edits = tuple(replace(edit, risk=_risk(edit, result.edits)) for edit in mended)
    return replace(result, text=text, edits=edits)


def _with_its_edges(source: str, text: str) -> str:
    """A list item or a cell gains no full stop and no capital, and keeps its colon or comma."""
    if text.endswith(".") and not source.rstrip("\"'”’)]").endswith((".", "!", "?")):
        text = text[:-1].rstrip(":;,") + (source[-1] if source.endswith((":", ";", ",")) else "")
    first = text.partition(" ")[0]
    if source[:1].islower() and first.istitle() and first not in source and first != "I":
        return text[0].lower() + text[1:]
    return text


def _with_its_quotes(source: str, text: str) -> str:
    for straight, opening, closing in ("'‘’", '"“”'):
        if straight not in source and (opening in source or closing in source):
            text = re.sub(rf"(?<![^\s(\[]){straight}", opening, text).replace(straight, closing)
    return text


def _risk(edit: Edit, judged: Sequence[Edit]) -> float | None:
    near = (e.risk for e in judged if touch((e.start, e.end), (edit.start, edit.end)))
    return max((risk for risk in near if risk is not None), default=None)
