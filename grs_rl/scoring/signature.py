"""A short hash of a config, in which every model and file stands for its contents."""

import hashlib
import json
from pathlib import Path
from typing import Any

from grs_rl.config.loading import Section
from grs_rl.files import read_text
from grs_rl.models.checkpoints import resolve
from grs_rl.scoring.functions import source_file

_SPACY_KINDS = ("entities", "vector_margin")


def signature(config: Section, **fields: Any) -> str:
    """`fields` may `include` or `exclude` some. Every model that they name is fetched."""
    tree = config.model_dump(mode="json", **fields)
    described = json.dumps(_by_contents(tree))
    return hashlib.sha256(described.encode()).hexdigest()[:8]


def _by_contents(tree: Any) -> Any:
    if not isinstance(tree, dict):
        return tree
    result = {key: _by_contents(value) for key, value in tree.items()}
    if isinstance(tree.get("model"), str) and tree.get("kind") not in _SPACY_KINDS:
        result["model"] = resolve(tree["model"]).digest
    if isinstance(tree.get("counts"), str):
        result["counts"] = read_text(Path(tree["counts"]))
    if isinstance(tree.get("function"), str) and (path := source_file(tree["function"])):
        result["function"] += read_text(path)
    return result
