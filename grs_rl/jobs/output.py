"""Where a job's results go. A file appears only when it is whole, and its job can be resumed."""

import json
import logging
import os
import stat
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path
from types import TracebackType
from typing import BinaryIO, Self

from grs_rl.cluster import is_main, on_main
from grs_rl.errors import UsageError
from grs_rl.storage.files import start_draft, write_atomically
from grs_rl.storage.locks import writing_file
from grs_rl.storage.stored import blaming, read_json

logger = logging.getLogger(__name__)

STANDARD_INPUT, _STANDARD_OUTPUT = 0, 1


class Output:
    """Writes to `NAME.partial`, and notes in `NAME.progress` how much of that is sound.

    A job with the same `identity` takes up from there. Without a path, results go to `emit`.
    """

    def __init__(
        self,
        path: Path | None,
        source: Path | int | None,
        emit: Callable[[str], None],
        identity: str | None = None,
    ) -> None:
        if path and path.is_dir():
            raise UsageError(f"{path} is a folder, not a file")
        if path and not path.parent.is_dir():
            raise UsageError(f"{path.parent}: no such folder")
        # A device or a pipe cannot be renamed into place, so it is written directly.
        self._staged = bool(path and (path.is_file() or not path.exists()))
        self._path = path.resolve() if path and self._staged else path
        self._partial, self._progress = (Path(f"{self._path}.{s}") for s in ("partial", "progress"))
        ours = (self._path, self._partial, self._progress) if self._path else (_STANDARD_OUTPUT,)
        if source is not None and (read := _file_at(source)) and read in map(_file_at, ours):
            raise UsageError(
                f"writing {path or 'standard output'} would destroy the input; "
                "choose another --output"
            )
        self._emit, self._identity = emit, identity if self._staged else None
        self._file: BinaryIO | None = None
        self.records, self._size = 0, 0
        self.skipped: Counter[str] = Counter()
        """How many records were passed over, by reason. It is kept with the progress."""

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            if self._path and self._staged:
                stack.enter_context(writing_file(self._path))
            self.records, self._size = on_main(self._open)
            self._lock = stack.pop_all()
        return self

    def write(self, records: Sequence[str]) -> None:
        self.records += len(records)
        if self._file is None:
            if is_main():
                self._emit("".join(records))
            return
        self._size += self._file.write("".join(records).encode("utf-8", "backslashreplace"))
        if self._identity:
            self._file.flush()
            state = {"identity": self._identity, "records": self.records, "bytes": self._size}
            write_atomically(self._progress, json.dumps(state | {"skipped": self.skipped}))

    def write_whole(self, data: bytes) -> None:
        """A file in one piece. Without a path it is not written."""
        if self._file is not None:
            self._size += self._file.write(data)

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None
    ) -> None:
        with self._lock:
            self._close(error)

    def _open(self) -> tuple[int, int]:
        """The records and bytes that an earlier job has done."""
        records, size = self._earlier_progress()
        if self._path and self._staged:
            if not records:
                self._progress.unlink(missing_ok=True)
            start_draft(self._partial, self._path)
            self._file = self._partial.open("ab")
            self._file.truncate(size)
        elif self._path:
            self._file = self._path.open("ab")
        return records, size

    def _close(self, error: BaseException | None) -> None:
        if self._file is None or self._path is None:
            return
        with self._file:
            if self._staged and error is None:
                self._file.flush()
                os.fsync(self._file.fileno())
        if self._staged and error is None:
            self._partial.replace(self._path)
            self._progress.unlink(missing_ok=True)
        elif self._staged and not self._size:
            self._partial.unlink()
        elif self._staged:
            again = "; run the same command to resume" if self._identity else ""
            logger.info("what is done is in %s%s", self._partial, again)

    def _earlier_progress(self) -> tuple[int, int]:
        if not (self._identity and self._progress.is_file() and self._partial.is_file()):
            return 0, 0
        advice = "delete it to start again"
        state = read_json(self._progress, advice=advice)
        with blaming(self._progress, advice):
            identity, records, size = state["identity"], int(state["records"]), int(state["bytes"])
            skipped = {reason: int(n) for reason, n in dict(state.get("skipped", ())).items()}
        if identity != self._identity or self._partial.stat().st_size < size:
            message = "%s is from another input, system or release, so starting again"
            logger.warning(message, self._partial)
            return 0, 0
        self.skipped.update(skipped)
        logger.info("resuming after %d records", records)
        return records, size


def _file_at(place: Path | int) -> tuple[int, int] | None:
    """What tells one regular file from another, by a path or by a descriptor."""
    try:
        found = os.fstat(place) if isinstance(place, int) else place.stat()
    except OSError:
        return None
    return (found.st_dev, found.st_ino) if stat.S_ISREG(found.st_mode) else None
