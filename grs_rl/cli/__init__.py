"""The `grs-rl` command. Results go to standard output; progress and logs to standard error."""

import atexit
import errno
import gc
import importlib
import logging
import os
import signal
import sys
from argparse import Namespace
from collections.abc import Sequence

from grs_rl.cli.arguments import build_parser
from grs_rl.cli.terminal import LogFormatter, ReaderGone, printable
from grs_rl.errors import UsageError, first_line

_USAGE_ERROR = 2
_OBJECTS_PER_COLLECTION = 100_000  # At Python's 700, collections are a fifth of the start-up.
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_LIBRARY_SETTINGS = {
    "TRANSFORMERS_VERBOSITY": "error",
    "HF_HUB_VERBOSITY": "error",
    "HF_HUB_DISABLE_PROGRESS_BARS": "1",
    "TOKENIZERS_PARALLELISM": "false",
    "THP_MEM_ALLOC_ENABLE": "1",  # Huge pages: torch's large buffers cost fewer page faults.
}


def main(argv: Sequence[str] | None = None) -> int:
    arguments = build_parser().parse_args(argv)
    _set_up_output()
    gc.set_threshold(_OBJECTS_PER_COLLECTION)
    atexit.register(gc.freeze)  # A last collection over torch and transformers frees nothing.
    if getattr(arguments, "data_dir", None):
        from grs_rl.data.registry import DATA_VARIABLE

        os.environ[DATA_VARIABLE] = arguments.data_dir
    try:
        importlib.import_module(f"grs_rl.cli.{arguments.command}").run(arguments)
    except ReaderGone:
        _drop_standard_output()
    except KeyboardInterrupt as stop:
        return 128 + int(stop.args[0] if stop.args else signal.SIGINT)
    except UsageError as error:
        return _refuse(str(error))
    except OSError as error:
        file = error.filename or (error.errno in _NO_ROOM and _full_destination(arguments))
        return _refuse(f"{file}: {error.strerror}" if file else first_line(error))
    except Exception as error:  # ONNX Runtime's errors have no narrower base.
        if not _is_out_of_memory(error):
            raise
        training = "micro_batch_size or ppo.rollout_batch_size"
        setting = training if arguments.command == "train" else "batch_size"
        return _refuse(f"out of memory: lower {setting} with --set")
    return 0


def _full_destination(arguments: Namespace) -> str:
    """A failed write names no file. Caches name their own, so this was one of the results."""
    try:
        sys.stdout.flush()
    except OSError:
        _drop_standard_output()
        return "standard output"
    return str(vars(arguments).get("output") or vars(arguments).get("out") or "standard output")


def _drop_standard_output() -> None:
    """Python flushes it once more at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _is_out_of_memory(error: Exception) -> bool:
    signs = ("out of memory", "can't allocate memory", "Failed to allocate memory")
    return isinstance(error, MemoryError) or any(sign in str(error) for sign in signs)


def _refuse(message: str) -> int:
    print(f"grs-rl: error: {printable(' '.join(message.splitlines()))}", file=sys.stderr)
    return _USAGE_ERROR


def _set_up_output() -> None:
    for name, value in _LIBRARY_SETTINGS.items():
        os.environ.setdefault(name, value)
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    handler = logging.StreamHandler()
    handler.setFormatter(LogFormatter())
    logger = logging.getLogger("grs_rl")
    logger.handlers, logger.propagate = [handler], False
    logger.setLevel(logging.INFO if os.environ.get("RANK", "0") == "0" else logging.ERROR)
