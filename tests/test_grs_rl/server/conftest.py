import re
import threading
import time
from contextlib import contextmanager

import pytest

from grs_rl import Edit, Result
from grs_rl.config.systems import IdentitySystem
from grs_rl.systems.variants import Variants
from rewards.edits import Revision

SWAPS = {
    "commence": ("start", 0.02),
    "prior to": ("before", 0.01),
    "purchase": ("buy", 0.27),
    "approximately": ("about", 0.03),
    "required": ("<img src=x onerror=alert(1)>", 0.01),
}


class Swapper:
    """Like a model, it holds state during a call, so two at once would mix their texts."""

    def __call__(self, sentences):
        self.sentences = sentences
        time.sleep(0.005)
        return list(map(self.swapped, self.sentences))

    def swapped(self, source):
        found = re.finditer(rf"\b(?:{'|'.join(SWAPS)})\b", source)
        edits = tuple(Edit(*m.span(), SWAPS[m[0]][0], "swap", SWAPS[m[0]][1]) for m in found)
        return Result(source, Revision(source, edits).text, edits=edits)


@pytest.fixture(scope="session")
def app_for():
    """Makes the app for a simplifier, or for the variants of one."""
    pytest.importorskip("flask", reason="needs the serve extra")
    from grs_rl.server.app import create_app

    def make(system, *arguments, **options):
        if not isinstance(system, Variants):
            system = Variants(IdentitySystem(kind="identity"), system)
        return create_app(system, *arguments, **options)

    return make


@pytest.fixture(scope="session")
def app(app_for):
    return app_for(Swapper())


@pytest.fixture(scope="session")
def url(app):
    with serving(app) as (address, _):
        yield address


@contextmanager
def serving(app, port=0):
    from grs_rl.server.listening import listen, server_on

    listening = listen("127.0.0.1", port)
    server = server_on(listening, app)
    thread = threading.Thread(target=server.run, daemon=True)
    thread.start()
    try:
        yield f"http://127.0.0.1:{listening.getsockname()[1]}", server
    finally:
        server.task_dispatcher.shutdown()
        server.trigger.pull_trigger(lambda: server.asyncore.close_all(server._map))
        thread.join(5)


@pytest.fixture(scope="session")
def served(app_for):
    """Serves a system on loopback, within a `with`."""
    return lambda system=None, port=0, **options: serving(
        app_for(system or Swapper(), **options), port
    )
