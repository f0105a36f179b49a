"""Which sentences a run was given, so that a comparison can tell if it has seen its test."""

import hashlib
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from grs_rl.data.corpora import fingerprint
from grs_rl.storage.files import read_lines, write_atomically

_FILE = "seen.txt"


def record_sentences(run: Path, start: str, examples: Iterable[Any]) -> None:
    """Only hashes are kept. What the run's start has seen counts too."""
    parts = (p for each in examples for p in (each if isinstance(each, tuple) else (each,)))
    seen = {_hash(part) for part in parts if isinstance(part, str)}
    seen |= _seen(run) | _seen(Path(start).expanduser())
    write_atomically(run / _FILE, "".join(f"{name}\n" for name in sorted(seen)))


def count_seen(run: Path, sentences: Sequence[str]) -> int:
    seen = _seen(run)
    return sum(_hash(sentence) in seen for sentence in sentences)


def _seen(run: Path) -> set[str]:
    return set(read_lines(run / _FILE)) if (run / _FILE).is_file() else set()


def _hash(sentence: str) -> str:
    return hashlib.sha256(fingerprint(sentence).encode()).hexdigest()[:16]
