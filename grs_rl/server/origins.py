"""Tell our own page's requests from those that another site makes a browser send."""

from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit

from flask import Request, abort


def refuse_other_sites(request: Request, own: str) -> None:
    """`own` is the name or address that the server was started with."""
    host = request.headers.get("Host", "").lower()
    if not _is_ours(_name(host), own.lower()):
        abort(403, "this server does not answer to that name; start it with --host NAME")
    if request.headers.get("Origin", f"http://{host}").lower() != f"http://{host}":
        abort(403, "requests from other sites are refused")


def is_loopback(name: str) -> bool:
    address = _address(name)
    return address.is_loopback if address else name == "localhost"


def _is_ours(name: str, own: str) -> bool:
    """A site can point its own name at this computer, but it cannot pose as a bare address."""
    return name == own or is_loopback(name) or (bool(_address(name)) and not is_loopback(own))


def _name(host: str) -> str:
    try:
        return urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""


def _address(name: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(name)
    except ValueError:
        return None
