"""`grs-rl serve`"""

import logging
from argparse import Namespace
from importlib.util import find_spec

from grs_rl.cli.systems import chosen_system
from grs_rl.errors import UsageError
from grs_rl.systems.assembly import build_system

logger = logging.getLogger(__name__)

_WARM_UP = "The committee will commence its work in the near future."


def run(arguments: Namespace) -> None:
    if not (find_spec("flask") and find_spec("waitress")):
        raise UsageError("serve needs an extra: pip install 'grs-rl[serve]'")
    from grs_rl.server.app import create_app
    from grs_rl.server.listening import listen, server_on
    from grs_rl.server.origins import is_loopback

    config, host = chosen_system(arguments), arguments.host
    with listen(host, arguments.port) as listening:  # First, as a taken port is quick to find.
        system = build_system(config)
        system([_WARM_UP])
        address, port = listening.getsockname()[:2]
        if not is_loopback(address):
            logger.warning("anyone who can reach %s can use this server: it has no login", address)
        server = server_on(listening, create_app(system, host))
        shown = f"[{host}]" if ":" in host else host
        logger.info("serving %s at http://%s:%d (Ctrl-C stops it)", arguments.system, shown, port)
        server.run()
