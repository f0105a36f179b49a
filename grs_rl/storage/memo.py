"""Results kept on disk as they are made, so that a rerun repeats no work."""

import json
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from tqdm import tqdm

from grs_rl.cluster import chunks, is_main, map_chunks, on_main
from grs_rl.storage.files import writing

_CHUNK = 64

Key = tuple[str, ...]
Compute = Callable[[list[Key]], Sequence[Any]]


def remembered(path: Path, keys: Sequence[Key], load: Callable[[], Compute]) -> list[Any]:
    """The value of each key. `load` is called only if some are missing from the file."""
    # Ranks that read for themselves would split the work unalike.
    known = on_main(lambda: stored_values(path))
    missing = [key for key in dict.fromkeys(keys) if key not in known]
    if missing:
        compute = cache(load)
        pending = chunks(missing, lambda key: sum(map(len, key)), _CHUNK)
        with tqdm(total=len(missing), desc=path.stem, disable=None if is_main() else True) as bar:
            for chunk, values in map_chunks(lambda chunk: compute()(chunk), pending):
                rows = list(zip(chunk, values, strict=True))
                known.update(rows)
                if is_main():
                    _append(path, rows)
                bar.update(len(chunk))
    return [known[key] for key in keys]


def _append(path: Path, rows: Sequence[tuple[Key, Any]]) -> None:
    """The opening newline parts this chunk from a line that a killed job left unfinished."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with writing(path), path.open("a", encoding="utf-8") as file:
        file.write("\n" + json.dumps(rows))


def stored_values(path: Path) -> dict[Key, Any]:
    known: dict[Key, Any] = {}
    for line in path.read_bytes().splitlines() if path.is_file() else ():
        try:
            known.update((tuple(key), value) for key, value in json.loads(line))
        except (ValueError, TypeError):
            continue
    return known
