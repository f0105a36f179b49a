"""The routes. Nothing is kept between requests, so a review outlives a restart."""

import mimetypes
from codecs import BOM_UTF8
from collections.abc import Sequence
from dataclasses import replace
from io import BytesIO
from itertools import pairwise
from typing import Any, TypeVar

from flask import Flask, Response, abort, jsonify, request, send_file
from flask.json.provider import DefaultJSONProvider
from pydantic import BaseModel, TypeAdapter, ValidationError

from grs_rl.documents.document import Document
from grs_rl.documents.formats import is_word, open_document
from grs_rl.documents.plain_text import Prose
from grs_rl.errors import UsageError
from grs_rl.jobs.records import describe
from grs_rl.server.access import refuse_other_sites, require_token
from grs_rl.server.turns import Turns
from grs_rl.systems.result import Result, Simplifier
from rewards.edits import Edit

T = TypeVar("T")

MAX_BODY = 25_000_000
MAX_MARKUP = 2_000_000
"""Bytes of a file other than Word's, whose bulk is pictures that are never read."""
MAX_PROSE = 200_000
MAX_TEXTS = 10_000

_SENTENCES_A_TURN = 16
_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}
"""Python would ask the system, and Windows' registry can have text/plain, which browsers refuse."""
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class _InOrder(DefaultJSONProvider):
    sort_keys = False


class _Texts(BaseModel, extra="forbid"):
    texts: list[str]


def create_app(system: Simplifier, host: str = "127.0.0.1", token: str | None = None) -> Flask:
    """Without a token, it is for this computer alone."""
    for extension, kind in _TYPES.items():
        mimetypes.add_type(kind, extension)
    app = Flask(__name__, static_folder="page", static_url_path="")
    app.config.update(MAX_CONTENT_LENGTH=MAX_BODY, MAX_FORM_MEMORY_SIZE=MAX_BODY)
    app.json = _InOrder(app)
    app.before_request(
        lambda: require_token(request, token) if token else refuse_other_sites(request, host)
    )
    app.after_request(_guarded)
    for problem in (UsageError, 400, 401, 403, 404, 405, 413, 500, 503):
        app.register_error_handler(problem, _refusal)
    # A small Word file can take hundreds of MB while it is open, so one is open at a time.
    at_system, at_files = Turns(), Turns()

    def in_turn(sentences: Sequence[str]) -> list[Result]:
        """Requests never share a batch, so each gets what it would get alone."""
        starts = range(0, len(sentences), _SENTENCES_A_TURN)
        batches = (sentences[at : at + _SENTENCES_A_TURN] for at in starts)
        return [result for batch in batches for result in at_system.take(system, batch)]

    @app.get("/")
    def page() -> Response:
        return app.send_static_file("index.html")

    @app.post("/simplify")
    def simplify() -> dict[str, Any]:
        texts = _parsed(_Texts, request.get_data().removeprefix(BOM_UTF8), "the body").texts
        _check_length(texts)
        return _described(Prose(in_turn, has_headings=False)(texts))

    @app.post("/document")
    def document() -> dict[str, Any]:
        prose, can_track = at_files.take(_uploaded_prose)
        about = {"headings": prose.headings, "can_track": can_track}
        return _described(prose.simplify(in_turn)) | about

    @app.post("/save")
    def save() -> Response:
        return send_file(BytesIO(at_files.take(_saved)), "application/octet-stream")

    return app


def _described(results: Sequence[Result]) -> dict[str, Any]:
    return {"results": [describe(result, trace=False) for result in results]}


def _parsed(schema: type[T], data: str | bytes, what: str) -> T:
    try:
        return TypeAdapter(schema).validate_json(data)
    except ValidationError as error:
        problem = error.errors()[0]
        place = ".".join(map(str, problem["loc"])) or what
        raise UsageError(f"{place}: {problem['msg']}") from None


def _switch(name: str) -> bool:
    return _parsed(bool, request.form.get(name, "false"), name)


def _uploaded() -> Document:
    if (file := request.files.get("file")) is None:
        raise UsageError("send the document as the form field 'file'")
    name, data = file.filename or "text.txt", file.read()
    if len(data) > MAX_MARKUP and not is_word(name):
        abort(413, f"{name} is over the limit of {MAX_MARKUP // 10**6} MB; use grs-rl simplify")
    encoding = request.form.get("encoding") or None
    return open_document(name, data, encoding=encoding, unwrap=_switch("unwrap"))


def _uploaded_prose() -> tuple[Document, bool]:
    """Without its writers, which hold the whole parsed file, and whether it can track changes."""
    opened = _uploaded()
    _check_length(opened.texts)
    prose = replace(opened, data=b"", write=lambda _: b"", write_tracked=None)
    return prose, opened.write_tracked is not None


def _saved() -> bytes:
    opened = _uploaded()
    edits = _parsed(list[list[Edit]], request.form.get("edits", ""), "edits")
    _check_edits(opened.texts, edits)
    return opened.save(edits, track_changes=_switch("track_changes"))


def _check_length(texts: Sequence[str]) -> None:
    if len(texts) > MAX_TEXTS or sum(map(len, texts)) > MAX_PROSE:
        limits = f"{MAX_PROSE:,} characters or {MAX_TEXTS:,} texts"
        abort(413, f"over the limit of {limits} a request; use grs-rl simplify")


def _check_edits(texts: Sequence[str], edits: Sequence[Sequence[Edit]]) -> None:
    if len(edits) != len(texts):
        raise UsageError(f"edits: expected {len(texts)} list(s), one a text, not {len(edits)}")
    for number, (text, own) in enumerate(zip(texts, edits, strict=True)):
        places = [0, *(at for edit in own for at in (edit.start, edit.end)), len(text)]
        if any(first > second for first, second in pairwise(places)):
            raise UsageError(f"edits.{number}: expected edits inside the text, in order")


def _guarded(response: Response) -> Response:
    response.headers.update(_HEADERS)
    if response.status_code == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def _refusal(error: Exception) -> tuple[Response, int]:
    message = str(getattr(error, "description", error)).replace(" with --encoding", "")
    return jsonify(error=message), getattr(error, "code", 400)
