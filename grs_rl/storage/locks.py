"""One writer at a time. The system frees a lock when its job dies, so none is ever stale."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from grs_rl.cluster import on_main
from grs_rl.errors import UsageError

_FOLDER_LOCK = ".lock"


@contextmanager
def writing_file(path: Path) -> Iterator[None]:
    with ExitStack() as undo:
        on_main(lambda: _lock(path, path.with_name(f".{path.name}.lock"), undo))
        yield


@contextmanager
def writing_folder(path: Path) -> Iterator[None]:
    """The folder is made if need be, and then removed again if the job leaves nothing in it."""

    def lock() -> None:
        if path.is_file():
            raise UsageError(f"{path} exists and is not a folder; choose another --out")
        for folder in reversed((path, *path.parents)):
            if not folder.exists():
                folder.mkdir(exist_ok=True)
                undo.callback(_remove, folder)
        _lock(path, path / _FOLDER_LOCK, undo)

    with ExitStack() as undo:
        on_main(lock)
        yield


def contents(folder: Path) -> set[Path]:
    """What a folder holds, apart from its lock."""
    return set(folder.glob("*")) - {folder / _FOLDER_LOCK}


def _lock(target: Path, path: Path, undo: ExitStack) -> None:
    import filelock

    try:
        undo.enter_context(filelock.FileLock(path, blocking=False))
    except filelock.Timeout:
        raise UsageError(f"another job is writing {target}; wait, or write elsewhere") from None
    undo.callback(_remove, path)  # While it is still held, so that nobody else's goes.


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.rmdir() if path.is_dir() else path.unlink()
