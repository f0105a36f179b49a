"""Read and write text files, with errors that name the file and the cause."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from grs_rl.errors import UsageError

MAX_LINE_CHARACTERS = 1_000_000


@contextmanager
def open_text(path: Path | None, encoding: str = "utf-8") -> Iterator[TextIO]:
    """Open a file, or standard input for None. A BOM is dropped and CRLF becomes LF."""
    name = path or "standard input"
    codec = "utf-8-sig" if encoding.lower() in ("utf-8", "utf8") else encoding
    try:
        stream = open(0 if path is None else path, encoding=codec, closefd=path is not None)  # noqa: SIM115
    except OSError as error:
        raise UsageError(f"{name}: {error.strerror}") from None
    except LookupError:
        raise UsageError(f"unknown encoding '{encoding}'") from None
    with stream:
        try:
            yield stream
        except UnicodeError:
            raise UsageError(
                f"{name} is not {encoding.upper()} text; name its encoding with --encoding"
            ) from None


def iter_lines(path: Path | None, encoding: str = "utf-8") -> Iterator[str]:
    """Stream lines without their endings, never holding more than the longest allowed one."""
    with open_text(path, encoding) as stream:
        lines = iter(lambda: stream.readline(MAX_LINE_CHARACTERS + 1), "")
        for number, raw in enumerate(lines, start=1):
            line = raw.removesuffix("\n")
            if len(line) > MAX_LINE_CHARACTERS:
                raise UsageError(
                    f"{path or 'standard input'}, line {number}: over the limit of "
                    f"{MAX_LINE_CHARACTERS:,} characters a line"
                )
            yield line


def read_lines(path: Path, encoding: str = "utf-8") -> list[str]:
    return list(iter_lines(path, encoding))


def read_text(path: Path, encoding: str = "utf-8") -> str:
    with open_text(path, encoding) as stream:
        return stream.read()


def read_parallel(paths: Sequence[Path], encoding: str = "utf-8") -> list[list[str]]:
    """Read files that must align line by line with the first."""
    sources = read_lines(paths[0], encoding)
    while sources and not sources[-1].strip():
        sources.pop()
    if not sources:
        raise UsageError(f"{paths[0]} is empty")
    others = [read_aligned(path, len(sources), str(paths[0]), encoding) for path in paths[1:]]
    return [sources, *others]


def read_aligned(path: Path, count: int, origin: str, encoding: str = "utf-8") -> list[str]:
    """Read one line for each of the `count` lines of `origin`; extra blank last lines are fine."""
    lines = read_lines(path, encoding)
    while len(lines) > count and not lines[-1].strip():
        lines.pop()
    if len(lines) != count:
        raise UsageError(f"{path} has {len(lines)} lines, but {origin} has {count}")
    return lines


def write_atomically(path: Path, text: str) -> None:
    """Readers see the old file or the new one, never half of either."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        draft.write_text(text, encoding="utf-8", newline="\n")
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
