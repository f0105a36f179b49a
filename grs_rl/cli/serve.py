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
        raise UsageError('serve needs an extra: run pip install -e ".[serve]" in the clone')
    from grs_rl.server.access import TOKEN_VARIABLE, given_token, new_token
    from grs_rl.server.app import create_app
    from grs_rl.server.listening import listen, server_on, url_of
    from grs_rl.systems.variants import Variants

    config, host, given = chosen_system(arguments), arguments.host, given_token()
    with listen(host, arguments.port) as listening:  # First, as a taken port is quick to find.
        system = build_system(config)
        system([_WARM_UP])
        address, port = listening.getsockname()[:2]
        token = given or new_token(address)
        server = server_on(listening, create_app(Variants(config, system), host, token))
        # A token that the user chose outlives this server, so it stays out of logs.
        url = url_of(host, port, f"${TOKEN_VARIABLE}" if given else token)
        logger.info("serving %s at %s (Ctrl-C stops it)", arguments.system, url)
        server.run()
