"""The API. No request depends on an earlier one, so a review outlives a restart."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from functools import partial
from io import BytesIO
from typing import Any

from flask import Blueprint, Response, send_file, stream_with_context
from werkzeug.exceptions import HTTPException

from grs_rl.documents.document import refuse_unplaced, unplaced
from grs_rl.documents.grading import down_to
from grs_rl.documents.plain_text import Prose
from grs_rl.documents.remaining import remaining
from grs_rl.documents.reviewing import outline, proposals
from grs_rl.documents.rewording import reworded, suggestions
from grs_rl.errors import UsageError
from grs_rl.jobs.records import describe
from grs_rl.server import inputs
from grs_rl.server.turns import SENTENCES_A_TURN, Turns
from grs_rl.systems.result import Result, Simplifier
from grs_rl.systems.suggestions import suggester
from grs_rl.systems.variants import Variants

Json = dict[str, Any]


def routes(variants: Variants) -> Blueprint:
    api = Blueprint("api", __name__)
    # A small Word file can take hundreds of MB while it is open, so one is open at a time.
    at_system, at_files = Turns(), Turns()

    def system(options: inputs.Options) -> Simplifier:
        return partial(at_system.simplify, variants(options.level, options.glossary))

    @api.get("/options")
    def options() -> Json:
        levels = list(variants.levels)
        return {"levels": levels, "level": variants.level, "glossary": variants.glossary}

    @api.post("/simplify")
    def simplify() -> Json:
        body = inputs.json_texts()
        return _described(Prose(system(body), has_headings=False)(body.texts), body.grade)

    @api.post("/measure")
    def measure() -> Json:
        body = inputs.json_texts()
        required = variants(body.level, body.glossary).required
        return {"results": [remaining(text, required) for text in body.texts]}

    @api.post("/document")
    def document() -> Json:
        options = inputs.form_options()
        prose, can_track = at_files.take(inputs.uploaded_prose)
        about = {"headings": prose.headings, "can_track": can_track}
        return _described(prose.simplify(system(options)), options.grade) | about

    @api.post("/review")
    def review() -> Response:
        options = inputs.form_options()
        prose, can_track = at_files.take(inputs.uploaded_prose)
        numbers = inputs.form_blocks(len(prose.blocks))
        blocks = list(map(outline, prose.blocks))
        first = {"blocks": blocks, "margins": prose.margins, "can_track": can_track}
        rest = proposals(prose, numbers, system(options), options.grade, SENTENCES_A_TURN)
        return Response(stream_with_context(_lines(first, rest)), mimetype="application/x-ndjson")

    @api.post("/suggest")
    def suggest() -> Json:
        options = inputs.form_options()
        prose, _ = at_files.take(inputs.uploaded_prose)
        stretch = inputs.form_stretch(prose.texts)
        others = suggester(variants(options.level, options.glossary))
        found = suggestions(prose, stretch, lambda copies: at_system.take(others, copies))
        return {"suggestions": list(map(asdict, found))}

    @api.post("/reword")
    def reword() -> Json:
        return at_files.take(_reworded)

    @api.post("/save")
    def save() -> Response:
        data, left_out = at_files.take(_saved)
        response = send_file(BytesIO(data), "application/octet-stream")
        response.headers["Edits-Left-Out"] = left_out
        return response

    return api


def _described(results: Sequence[Result], grade: float | None) -> Json:
    graded = down_to(grade, results) if grade else results
    return {"results": [describe(result, trace=False) for result in graded]}


def _lines(first: Json, rest: Iterator[Json]) -> Iterator[str]:
    """The status has gone out with the first line, so a later refusal is a line too."""
    yield json.dumps(first) + "\n"
    try:
        yield from (json.dumps(line) + "\n" for line in rest)
    except (UsageError, HTTPException) as error:
        yield json.dumps({"error": refusal_text(error)}) + "\n"


def refusal_text(error: Exception) -> str:
    return str(getattr(error, "description", error)).replace(" with --encoding", "")


def _reworded() -> Json:
    opened = inputs.uploaded()
    edits = reworded(opened, inputs.form_stretch(opened.texts), inputs.form_text())
    return {"edits": list(map(asdict, edits))}


def _saved() -> tuple[bytes, int]:
    """The file, and how many of the edits it lacks."""
    opened = inputs.uploaded()
    edits = inputs.form_edits(opened.texts)
    misfits = [pair for pair in zip(opened.blocks, edits, strict=True) if unplaced(*pair)]
    if inputs.switch("strict") and misfits:
        refuse_unplaced(*misfits[0])
    left_out = sum(len(unplaced(*pair)) for pair in misfits)
    return opened.save(edits, track_changes=inputs.switch("track_changes")), left_out
