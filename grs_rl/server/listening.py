"""Put the app on a socket."""

import logging
import socket

from flask import Flask
from waitress.server import BaseWSGIServer, MultiSocketServer, create_server

from grs_rl.errors import UsageError
from grs_rl.server.inputs import MAX_BODY

_EVERYWHERE = ("", "0.0.0.0", "::")
_THREADS = 16
"""They only wait for the system, and leave the page free to load meanwhile."""


def listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise UsageError(f"--port is from 0 to 65535, not {port}")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except OSError as error:
        cause = str(error.strerror).partition(" (while")[0]
        raise UsageError(f"cannot listen on {host}, port {port}: {cause}") from None


def url_of(host: str, port: int, token: str | None) -> str:
    """The page's address. A browser sends no part of it after "#" to a server or a proxy."""
    name = socket.gethostname() if host in _EVERYWHERE else f"[{host}]" if ":" in host else host
    return f"http://{name}:{port}" + (f"/#token={token}" if token else "")


def server_on(listening: socket.socket, app: Flask) -> BaseWSGIServer | MultiSocketServer:
    """An oversized body is refused by its stated length, before any of it is read."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    return create_server(
        app,
        sockets=[listening],
        threads=_THREADS,
        max_request_body_size=MAX_BODY,
        channel_request_lookahead=1,  # Only by reading on does waitress see that a client has left.
    )
