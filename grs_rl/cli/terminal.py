"""Keep users' text from acting as terminal commands."""

import logging
import re
import sys

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class ReaderGone(Exception):  # noqa: N818  (it is no error)
    """Standard output was closed by whoever read it, as `head` does."""


def printable(text: str) -> str:
    return _CONTROL.sub(lambda match: f"\\x{ord(match[0]):02x}", text)


def emit(text: str) -> None:
    """Write a result. A pipe or a file gets it exactly; a terminal gets controls spelled out."""
    try:
        sys.stdout.write(printable(text) if sys.stdout.isatty() else text)
        sys.stdout.flush()
    except BrokenPipeError:
        raise ReaderGone from None


class LogFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        prefix = "warning: " if record.levelno >= logging.WARNING else ""
        return prefix + printable(record.getMessage())
