"""Put the app on a socket."""

import logging
import socket

from flask import Flask
from waitress.server import BaseWSGIServer, MultiSocketServer, create_server

from grs_rl.errors import UsageError
from grs_rl.server.app import MAX_BODY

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


def server_on(listening: socket.socket, app: Flask) -> BaseWSGIServer | MultiSocketServer:
    """An oversized body is refused by its stated length, before any of it is read."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    return create_server(app, sockets=[listening], threads=_THREADS, max_request_body_size=MAX_BODY)
