"""The app: the page's files, the API, and what holds for every request."""

import mimetypes

from flask import Flask, Response, jsonify, request
from flask.json.provider import DefaultJSONProvider

from grs_rl.errors import UsageError
from grs_rl.server.access import refuse_other_sites, require_token
from grs_rl.server.inputs import MAX_BODY
from grs_rl.server.routes import refusal_text, routes
from grs_rl.systems.variants import Variants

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


def create_app(variants: Variants, host: str = "127.0.0.1", token: str | None = None) -> Flask:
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
    app.register_blueprint(routes(variants))

    @app.get("/")
    def page() -> Response:
        return app.send_static_file("index.html")

    return app


def _guarded(response: Response) -> Response:
    response.headers.update(_HEADERS)
    if response.status_code == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def _refusal(error: Exception) -> tuple[Response, int]:
    return jsonify(error=refusal_text(error)), getattr(error, "code", 400)
