"""Who may use the server: whoever has its token or, if it has none, this computer's user."""

import os
import re
import secrets
from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import Request, abort

from grs_rl.errors import UsageError

TOKEN_VARIABLE = "GRS_RL_TOKEN"

_TOKEN = re.compile(r"[A-Za-z0-9._~+/=-]{16,}")
"""These characters stand for themselves both in an address and in a header."""


def given_token() -> str | None:
    token = os.environ.get(TOKEN_VARIABLE, "").strip()
    if token and not _TOKEN.fullmatch(token):
        raise UsageError(f"{TOKEN_VARIABLE} needs 16 or more of A-Z, a-z, 0-9 and ._~+/=-")
    return token or None


def new_token(address: str) -> str | None:
    """For a server that listens at this address, if other computers can reach it."""
    return None if _is_loopback(address) else secrets.token_urlsafe(24)


def require_token(request: Request, token: str) -> None:
    """The page's own files hold no secret. A browser gets them before it can send the token."""
    if request.endpoint in ("page", "static"):
        return
    sent = request.headers.get("Authorization", "").partition(" ")[2]
    if not secrets.compare_digest(sent.encode(), token.encode()):
        abort(
            401,
            "this server needs its token: open the whole address that it printed, "
            "or send the header 'Authorization: Bearer TOKEN'",
        )


def refuse_other_sites(request: Request, own: str) -> None:
    """A site can make a browser send requests here, and can point its own name at this computer.

    `own` is the name or address that the server was started with.
    """
    host = request.headers.get("Host", "").lower()
    if (name := _name(host)) != own.lower() and not _is_loopback(name):
        abort(403, "this server does not answer to that name; start it with --host NAME")
    if request.headers.get("Origin", f"http://{host}").lower() != f"http://{host}":
        abort(403, "requests from other sites are refused")


def _is_loopback(name: str) -> bool:
    try:
        return ip_address(name).is_loopback
    except ValueError:
        return name == "localhost"


def _name(host: str) -> str:
    try:
        return urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""
