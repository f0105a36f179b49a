"""A rater's sheet: written so that it survives a spreadsheet, and read as people save it."""

import codecs
import csv
import io
import random
import re
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from grs_rl.data.corpora import fingerprint
from grs_rl.data.parallel import FORMULA
from grs_rl.data.tables import TextFile
from grs_rl.errors import UsageError
from grs_rl.study.key import Key
from grs_rl.study.questions import QUESTIONS, Answer

SHEETS = "sheets"
"""The folder that raters may see."""

Answers = dict[tuple[str, str], Answer]
"""By item and question."""

_TEXTS = ("source", "rewrite")
_AFTER_A_SEPARATOR = re.compile(rf"(?<=[,;\t])(?! )(?={FORMULA.pattern})")
"""A spreadsheet that expects another separator than ours starts a cell there."""


def sheet_path(folder: Path, rater: str) -> Path:
    return folder / SHEETS / f"{rater}.csv"


def blank_sheet(key: Key, rater: str, delimiter: str) -> str:
    """Each rater has an order of their own, in which a source's rewrites stay together."""
    order = random.Random(f"{key.seed} {rater}")
    groups = [list(items) for _, items in groupby(key.shown, lambda item: item.line)]
    buffer = io.StringIO()
    buffer.write("\ufeff")  # Without it, Excel does not read the file as Unicode.
    writer = csv.writer(buffer, delimiter=delimiter)
    writer.writerow(["item", *_TEXTS, *key.questions])
    for items in order.sample(groups, len(groups)):
        for item in order.sample(items, len(items)):
            cells = ["" if name in key.asked(item) else "N" for name in key.questions]
            writer.writerow([item.id, _as_text(item.source), _as_text(item.rewrite), *cells])
    return buffer.getvalue()


def _as_text(text: str) -> str:
    """A spreadsheet runs a formula, and rewrites what looks like a number or a date."""
    looks_like_a_value = len(text.split()) <= 4 and any(map(str.isdigit, text))
    text = _AFTER_A_SEPARATOR.sub("'", text)
    return "'" * bool(FORMULA.match(text) or looks_like_a_value) + text


def read_sheet(path: Path, key: Key, encoding: str) -> Answers:
    if not path.is_file():
        raise UsageError(
            f"{path} is missing: save the sheet there as CSV, or choose others with --raters"
        )
    items, places = {item.id: item for item in key.shown}, dict[str, str]()
    answers: Answers = {}
    for place, row in _rows(path, key.questions, encoding):
        if (item := items.get(row["item"].strip().lower())) is None:
            raise UsageError(f"{path}, {place}: this study has no item '{row['item']}'")
        if places.setdefault(item.id, place) != place:
            raise UsageError(f"{path}: {item.id} is in {places[item.id]} and {place}; keep one")
        if changed := [n for n in _TEXTS if n in row and not _is_same(getattr(item, n), row[n])]:
            raise UsageError(
                f"{path}, {place}: the {changed[0]} is not that of {item.id}; "
                "was it edited, was a column sorted alone, or is the sheet another study's?"
            )
        for name in (name for name in key.asked(item) if row[name].strip()):
            if (answer := QUESTIONS[name].read(row[name])) is None:
                raise UsageError(f"{path}, {place}: unknown {name} '{row[name]}'; {_advice(name)}")
            answers[item.id, name] = answer
    _check_whole(path, key, answers, places)
    return answers


def _rows(path: Path, questions: Sequence[str], encoding: str) -> list[tuple[str, dict[str, str]]]:
    """One flag serves all raters, and only some may have saved in another encoding."""
    file = TextFile(path, "utf-8" if path.read_bytes().startswith(codecs.BOM_UTF8) else encoding)
    headings = [heading.strip().lower() for heading in file.headings([["item"]])]
    for name in ("item", *questions):
        if headings.count(name) != 1:
            raise UsageError(f"{path} needs one column '{name}', and has {headings.count(name)}")
    names = ["item", *questions, *(name for name in _TEXTS if name in headings)]
    return [
        (place, dict(zip(names, map(str, cells), strict=True)))
        for place, cells in file.cells([[name] for name in names])
        if cells
    ]


def _is_same(written: str, found: str) -> bool:
    """Saving may have changed quotes, spaces and any letter outside ASCII, but no plain word."""
    before, after = (text.replace("\xa0", " ").split() for text in (written, found))
    words = iter(map(fingerprint, after))
    plain = filter(None, (fingerprint(word) for word in before if word.isascii()))
    if written.isascii():
        return "".join(plain) == "".join(words)
    return all(word in words for word in plain)


def _check_whole(path: Path, key: Key, answers: Answers, places: dict[str, str]) -> None:
    if not answers:
        raise UsageError(
            f"{path} has no answers: save the filled sheet there as CSV, "
            "or choose others with --raters"
        )
    if lost := [item.id for item in key.shown if item.id not in places]:
        raise UsageError(f"{path} lacks the row of {lost[0]}{_more(lost)}; put it back")
    items = {item.id: item for item in key.shown}
    empty = [(i, name) for i in places for name in key.asked(items[i]) if (i, name) not in answers]
    if empty:
        item, name = empty[0]
        raise UsageError(
            f"{path}, {places[item]}: {item} has no {name}{_more(empty)}; {_advice(name)}"
        )


def _more(found: Sequence[object]) -> str:
    return f" (and {len(found) - 1} more)" if found[1:] else ""


def _advice(question: str) -> str:
    return f"write one of {', '.join(QUESTIONS[question].answers)}"
