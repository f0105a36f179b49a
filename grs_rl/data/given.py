"""Training data that a program hands over. It is kept as a file in the run folder."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from grs_rl.errors import UsageError

GIVEN_DATA = "given-data.jsonl"


def as_json_lines(data: Iterable[str | Mapping[str, Any]]) -> str:
    if isinstance(data, str | Mapping) or hasattr(data, "columns"):  # They iterate over parts.
        raise TypeError("data is a list of sentences or of rows; for a file, set data.input")
    rows = [row if isinstance(row, Mapping) else {"text": row} for row in data]
    for at, row in enumerate(rows):
        if not isinstance(row.get("text", ""), str):
            raise TypeError(f"item {at} of data is neither a text nor a dict of columns")
    if not rows:
        raise UsageError("data is empty")
    return "".join(json.dumps(dict(row), default=str) + "\n" for row in rows)
