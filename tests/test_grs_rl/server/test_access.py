"""The token. No test here opens a socket."""

import re
import socket
from contextlib import nullcontext
from types import SimpleNamespace

import pytest

TOKEN = "a+b/c=0123456789"


@pytest.fixture
def start(app, cli, monkeypatch):
    """Runs `serve` as if it had bound an address, and gives its client and the printed address."""
    monkeypatch.delenv("GRS_RL_TOKEN", raising=False)

    def run(host, bound):
        apps, listening = [], SimpleNamespace(getsockname=lambda: (bound, 8000))
        monkeypatch.setattr("grs_rl.server.listening.listen", lambda *_: nullcontext(listening))
        monkeypatch.setattr(
            "grs_rl.server.listening.server_on",
            lambda _, app: SimpleNamespace(run=lambda: apps.append(app)),
        )
        printed = cli("serve", "--system", "identity", "--host", host).err
        return apps[0].test_client(), re.search(r"http://\S+", printed)[0]

    return run


def status(client, token=None, path="/simplify", **headers):
    headers |= {"Authorization": f"Bearer {token}"} if token else {}
    return client.post(path, json={"texts": []}, headers=headers).status_code


@pytest.mark.parametrize(
    ("host", "bound", "shown"),
    [
        ("0.0.0.0", "0.0.0.0", socket.gethostname()),
        ("::", "::", socket.gethostname()),
        ("2001:db8::1", "2001:db8::1", "[2001:db8::1]"),
        ("desk.example", "192.0.2.1", "desk.example"),
    ],
)
def test_off_loopback_the_printed_token_is_required(start, host, bound, shown):
    client, url = start(host, bound)
    page, _, token = url.partition("#token=")
    assert (page, len(token)) == (f"http://{shown}:8000/", 32)
    assert [status(client, path=path) for path in ("/simplify", "/document", "/save")] == [401] * 3
    assert [status(client, sent) for sent in (token[:-1], "é", token)] == [401, 401, 200]
    assert status(client, token, Host=f"{shown}:8000", Origin=page[:-1]) == 200
    assert status(start(host, bound)[0], token) == 401


@pytest.mark.parametrize(("host", "bound"), [("localhost", "127.0.0.1"), ("me.example", "::1")])
def test_on_loopback_there_is_no_token(start, host, bound):
    client, url = start(host, bound)
    assert (url, status(client)) == (f"http://{host}:8000", 200)


@pytest.mark.parametrize("host", ["127.0.0.1", "192.0.2.1"])
def test_a_given_token_is_required_and_not_printed(start, monkeypatch, host):
    monkeypatch.setenv("GRS_RL_TOKEN", f"{TOKEN}\r\n")
    client, url = start(host, host)
    assert url == f"http://{host}:8000/#token=$GRS_RL_TOKEN"
    assert (status(client), status(client, TOKEN)) == (401, 200)


@pytest.mark.parametrize("token", ["secret", "four words with spaces"])
def test_a_token_that_is_short_or_cannot_be_sent_is_refused(app, refused, monkeypatch, token):
    monkeypatch.setenv("GRS_RL_TOKEN", token)
    assert "GRS_RL_TOKEN needs 16 or more" in refused("serve", "--system", "identity", "--port", -1)
