"""What a request holds, checked and within the limits."""

from codecs import BOM_UTF8
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Annotated, TypeVar

from flask import abort, request
from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from grs_rl.config.systems import Level
from grs_rl.documents.document import Document
from grs_rl.documents.formats import is_word, open_document
from grs_rl.documents.rewording import Stretch
from grs_rl.errors import UsageError
from rewards.edits import Edit, Revision

T = TypeVar("T")

MAX_BODY = 25_000_000
MAX_MARKUP = 2_000_000
"""Bytes of a file other than Word's, whose bulk is pictures that are never read."""
MAX_PROSE = 200_000
MAX_TEXTS = 10_000


class Options(BaseModel, extra="forbid"):
    level: Level | None = None
    glossary: str | None = None
    grade: Annotated[float, Field(gt=0, allow_inf_nan=False)] | None = None


class Texts(Options):
    texts: list[str]


def json_texts() -> Texts:
    body = _parsed(Texts, request.get_data().removeprefix(BOM_UTF8), "the body")
    _check_length(body.texts)
    return body


def form_options() -> Options:
    if "glossary" in request.files:
        raise UsageError("glossary: send the table's text as a field, and not as a file")
    given = {key: value for key in Options.model_fields if (value := request.form.get(key))}
    try:
        return Options.model_validate(given)
    except ValidationError as error:
        raise _mistake(error, "the form") from None


def switch(name: str) -> bool:
    return _parsed(bool, request.form.get(name, "false"), name)


def uploaded() -> Document:
    if (file := request.files.get("file")) is None:
        raise UsageError("send the document as the form field 'file'")
    name, data = file.filename or "text.txt", file.read()
    if len(data) > MAX_MARKUP and not is_word(name):
        abort(413, f"{name} is over the limit of {MAX_MARKUP // 10**6} MB; use grs-rl simplify")
    encoding = request.form.get("encoding") or None
    return open_document(name, data, encoding=encoding, unwrap=switch("unwrap"))


def uploaded_prose() -> tuple[Document, bool]:
    """Without its writers, which hold the whole parsed file, and whether it can track changes."""
    opened = uploaded()
    _check_length(opened.texts)
    prose = replace(opened, data=b"", write=lambda _: b"", write_tracked=None)
    return prose, opened.write_tracked is not None


def form_edits(texts: Sequence[str]) -> list[list[Edit]]:
    edits = _parsed(list[list[Edit]], request.form.get("edits", ""), "edits")
    if len(edits) != len(texts):
        raise UsageError(f"edits: expected {len(texts)} list(s), one a text, not {len(edits)}")
    for number, (text, own) in enumerate(zip(texts, edits, strict=True)):
        _check_edits(text, own, f"edits.{number}")
    return edits


def form_blocks(count: int) -> Sequence[int]:
    if "blocks" not in request.form:
        return range(count)
    numbers = _parsed(list[int], request.form["blocks"], "blocks")
    if not all(0 <= number < count for number in numbers):
        raise UsageError(f"blocks: the document has {count} block(s), numbered from 0")
    return sorted(set(numbers))


def form_stretch(texts: Sequence[str]) -> Stretch:
    stretch = _parsed(Stretch, request.form.get("stretch", ""), "stretch")
    if not 0 <= stretch.block < len(texts):
        raise UsageError(f"stretch: the document has {len(texts)} block(s), numbered from 0")
    _check_edits(texts[stretch.block], stretch.edits, "stretch.edits")
    with_whole = [*stretch.outside, Edit(stretch.start, stretch.end, "")]
    if not _in_order(texts[stretch.block], Revision("").keeping(with_whole).edits):
        raise UsageError("stretch: expected a part of the text that cuts through no edit")
    return stretch


def form_text() -> str:
    if (text := request.form.get("text")) is None:
        raise UsageError("send the wording as the form field 'text'")
    _check_length([text])
    return text.replace("\r\n", "\n")  # It is how a browser's form sends any line break.


def _parsed(schema: type[T], data: str | bytes, what: str) -> T:
    try:
        return TypeAdapter(schema).validate_json(data)
    except ValidationError as error:
        raise _mistake(error, what) from None


def _mistake(error: ValidationError, what: str) -> UsageError:
    problem = error.errors()[0]
    return UsageError(f"{'.'.join(map(str, problem['loc'])) or what}: {problem['msg']}")


def _check_length(texts: Sequence[str]) -> None:
    if len(texts) > MAX_TEXTS or sum(map(len, texts)) > MAX_PROSE:
        limits = f"{MAX_PROSE:,} characters or {MAX_TEXTS:,} texts"
        abort(413, f"over the limit of {limits} a request; use grs-rl simplify")


def _check_edits(text: str, edits: Sequence[Edit], what: str) -> None:
    if not _in_order(text, edits):
        raise UsageError(f"{what}: expected edits inside the text, in order")


def _in_order(text: str, edits: Sequence[Edit]) -> bool:
    places = [0, *(at for edit in edits for at in (edit.start, edit.end)), len(text)]
    return all(first <= second for first, second in pairwise(places))
