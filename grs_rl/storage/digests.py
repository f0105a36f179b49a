"""The SHA-256 of a large file, which is read again only when it has been touched."""

import hashlib
from contextlib import suppress
from functools import cache
from pathlib import Path

import platformdirs

from grs_rl.storage.files import digest_of, write_atomically

_LARGE = 16 * 2**20


def remembered_digest(path: Path) -> str:
    with suppress(OSError):  # `digest_of` says what is wrong with the file.
        state = path.stat()
        if state.st_size >= _LARGE:
            return _digest(
                path.resolve(), f"{state.st_size} {state.st_mtime_ns} {state.st_ctime_ns}"
            )
    return digest_of(path)


@cache
def _digest(path: Path, state: str) -> str:
    notes = platformdirs.user_cache_path("grs-rl") / "digests"
    note = notes / hashlib.sha256(bytes(path)).hexdigest()[:32]
    with suppress(OSError, ValueError):
        digest, noted = note.read_text(encoding="utf-8").split(" ", 1)
        if noted == state:
            return digest
    digest = digest_of(path)
    with suppress(OSError):  # A cache may be read-only.
        notes.mkdir(parents=True, exist_ok=True)
        write_atomically(note, f"{digest} {state}")
    return digest
