"""The system that a command's flags ask for."""

from argparse import Namespace

from grs_rl.config.loading import assignments
from grs_rl.config.systems import ModelSystem, System
from grs_rl.errors import UsageError
from grs_rl.systems.assembly import system_config


def chosen_system(arguments: Namespace) -> System:
    config = system_config(arguments.system, arguments.set)
    given = {key: getattr(arguments, key, None) for key in ("level", "best_of", "alternatives")}
    given = {key: value for key, value in given.items() if value}
    if given and not isinstance(config, ModelSystem):
        flag = next(iter(given)).replace("_", "-")
        raise UsageError(f"--{flag} is for a policy or a paraphraser, not for {arguments.system}")
    if arguments.keep:
        given["keep_words"] = [*config.keep_words, *arguments.keep]
    if arguments.glossary:
        given["glossary"] = arguments.glossary
    return system_config(arguments.system, [*arguments.set, *assignments(given)])
