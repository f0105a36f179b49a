"""A comparison writes over its own files, and over nobody else's."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from grs_rl.cluster import on_main
from grs_rl.errors import UsageError
from grs_rl.storage.locks import contents, writing_folder
from grs_rl.storage.stored import read_json

_UNFINISHED = ("cache/outputs-*.jsonl", "cache/scores-*.jsonl", "*=*-seed-*")
"""What a comparison or a sweep leaves before it has results."""


@contextmanager
def comparison_folder(path: Path) -> Iterator[None]:
    def check() -> None:
        if contents(path) and not _is_ours(path):
            raise UsageError(f"{path} holds files that no comparison made; choose another --out")

    with writing_folder(path):
        on_main(check)
        yield


def _is_ours(folder: Path) -> bool:
    """Several test sets have a folder each."""
    if any(found for pattern in _UNFINISHED for found in folder.glob(pattern)):
        return True
    return _has_results(folder) or all(map(_has_results, contents(folder)))


def _has_results(folder: Path) -> bool:
    with suppress(OSError, UsageError):
        return bool(read_json(folder / "results.json", "verdict", "systems"))
    return False
