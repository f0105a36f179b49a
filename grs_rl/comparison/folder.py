"""A comparison writes over its own files, and over nobody else's."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from grs_rl.cluster import on_main
from grs_rl.errors import UsageError
from grs_rl.storage.files import write_atomically
from grs_rl.storage.locks import contents, writing_folder
from grs_rl.storage.stored import read_json, to_json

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


def write_results(out: Path, results: Mapping[str, Any], files: Mapping[str, str]) -> None:
    """An earlier run's figures go, or they would be taken for this one's."""
    earlier: list[str] = []
    with suppress(OSError, UsageError):
        earlier = read_json(out / "results.json", "figures")["figures"]
    figures = sorted(name for name in files if name.endswith((".svg", ".tex")))
    for path in contents(out):
        if path.name in earlier and path.name not in figures:
            path.unlink()
    for name, text in files.items():
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        write_atomically(out / name, text)
    write_atomically(
        out / "results.json", to_json({**results, "figures": figures}, indent=2) + "\n"
    )


def _is_ours(folder: Path) -> bool:
    """Several test sets have a folder each."""
    if any(found for pattern in _UNFINISHED for found in folder.glob(pattern)):
        return True
    return _has_results(folder) or all(map(_has_results, contents(folder)))


def _has_results(folder: Path) -> bool:
    with suppress(OSError, UsageError):
        return bool(read_json(folder / "results.json", "verdict", "systems"))
    return False
