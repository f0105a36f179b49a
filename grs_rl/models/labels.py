"""A classifier's labels, by name in any case or by number."""

from collections.abc import Mapping
from typing import Any

from grs_rl.config.loading import unknown_name


def label_index(labels: Mapping[Any, str], label: int | str, model: str) -> int:
    names = {name.lower(): int(index) for index, name in labels.items()}
    names |= {str(index): index for index in names.values()}
    if str(label).lower() not in names:
        raise unknown_name(f"label of {model}", str(label), names)
    return names[str(label).lower()]
