"""Keep users' text from acting as terminal commands."""

import logging
import os
import re
import sys

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class ReaderGone(Exception):  # noqa: N818  (it is no error)
    """Standard output was closed by whoever read it, as `head` does."""


def printable(text: str) -> str:
    return _CONTROL.sub(lambda match: f"\\x{ord(match[0]):02x}", text)


def emit(text: str) -> None:
    """Write a result. A pipe or a file gets it exactly; a terminal gets controls spelled out."""
    emit_exactly(printable(text) if sys.stdout.isatty() else text)


def emit_exactly(content: str | bytes) -> None:
    try:
        if isinstance(content, str):
            sys.stdout.write(content)
        else:
            sys.stdout.buffer.write(content)
        sys.stdout.flush()
    except BrokenPipeError:
        raise ReaderGone from None


def shows_colour() -> bool:
    return (
        sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    )


class LogFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        prefix = "warning: " if record.levelno >= logging.WARNING else ""
        return prefix + printable(record.getMessage())
