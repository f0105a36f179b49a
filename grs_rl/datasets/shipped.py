"""The data files that ship. Each has its card beside it."""

import bz2
import json
from pathlib import Path
from typing import Any

from grs_rl.storage.files import read_lines

FILES = Path(__file__).with_name("files")
SUFFIX = ".jsonl.bz2"


def shipped_rows(name: str) -> list[dict[str, Any]]:
    with bz2.open(FILES / f"{name}{SUFFIX}", "rt", encoding="utf-8") as lines:
        return list(map(json.loads, lines))


def written_sentences() -> list[str]:
    """Model-written letters, notices, rules and technical text."""
    return [line for path in sorted(FILES.glob("*.txt")) for line in read_lines(path)]
