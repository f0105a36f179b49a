"""Read and write text files, with errors that name the file and the cause."""

import codecs
import hashlib
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from grs_rl.errors import UsageError

MAX_LINE_CHARACTERS = 1_000_000


@contextmanager
def open_text(path: Path | None, encoding: str = "utf-8") -> Iterator[TextIO]:
    """Open a file, or standard input for None. A BOM is dropped, and line endings stay."""
    name = path or "standard input"
    codec = "utf-8-sig" if encoding.lower() in ("utf-8", "utf8") else encoding
    try:
        stream = open(0 if path is None else path, encoding=codec, newline="", closefd=bool(path))  # noqa: SIM115
    except OSError as error:
        raise UsageError(f"{name}: {error.strerror}") from None
    except LookupError:
        raise UsageError(f"unknown encoding '{encoding}'") from None
    with stream:
        try:
            yield stream
        except UnicodeError:
            raise UsageError(
                f"{name} is not {encoding.upper()} text; name its encoding with --encoding, "
                "such as utf-16 for Excel's Unicode text, or cp1252"
            ) from None


def iter_lines(path: Path | None, encoding: str = "utf-8", endings: bool = False) -> Iterator[str]:
    """Stream lines, never holding more than the longest allowed one."""
    with open_text(path, encoding) as stream:
        lines = iter(lambda: stream.readline(MAX_LINE_CHARACTERS + 2), "")
        for number, raw in enumerate(lines, start=1):
            line = without_ending(raw)
            if len(line) > MAX_LINE_CHARACTERS:
                raise UsageError(
                    f"{path or 'standard input'}, line {number}: over the limit of "
                    f"{MAX_LINE_CHARACTERS:,} characters a line"
                )
            yield raw if endings else line


def without_ending(line: str) -> str:
    return line.removesuffix("\n").removesuffix("\r")


def read_lines(path: Path, encoding: str = "utf-8") -> list[str]:
    return list(iter_lines(path, encoding))


def read_text(path: Path, encoding: str = "utf-8") -> str:
    with open_text(path, encoding) as stream:
        return stream.read().replace("\r\n", "\n").replace("\r", "\n")


def has_bom(path: Path) -> bool:
    """Excel needs one to read a table as Unicode. A pipe cannot be asked twice."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(3).startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))


def digest_of(path: Path) -> str:
    """The file's SHA-256."""
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise UsageError(f"{path}: {error.strerror}") from None


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Name `path` in an error that names no file, as a full disk's does not."""
    try:
        yield
    except OSError as error:
        if error.errno and not error.filename:
            error.filename = str(path)
        raise
    except Exception as error:  # safetensors and tokenizers only quote the system's error.
        if quoted := re.search(r"\(os error (\d+)\)", str(error)):
            raise OSError(int(quoted[1]), os.strerror(int(quoted[1])), str(path)) from None
        raise


def sync(path: Path) -> None:
    with path.open("rb+") as file:
        os.fsync(file.fileno())


def start_draft(draft: Path, target: Path) -> None:
    """A file that will replace another has its permissions before it has any contents."""
    draft.touch()
    if target.is_file():
        shutil.copymode(target, draft)
        draft.chmod(draft.stat().st_mode | 0o200)


def share_weights(folder: Path, pattern: str = "*.safetensors") -> None:
    """safetensors and onnx write for the owner alone. This gives others what the umask allows."""
    probe = folder / f".mode.{os.getpid()}"
    probe.touch()
    for path in folder.glob(pattern):
        shutil.copymode(probe, path)
    probe.unlink()


def write_atomically(path: Path, text: str) -> None:
    """Readers see the old file or the new one, never half of either."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        start_draft(draft, path)
        with writing(path):
            draft.write_text(text, encoding="utf-8", newline="\n")
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
