"""Short hashes of all that decides a result: settings, weights, users' files and our own code."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any

from grs_rl.config.loading import Section
from grs_rl.config.rewards import RewardConfig
from grs_rl.models.checkpoints import resolve
from grs_rl.scoring.user_code import code_files, code_in_memory
from grs_rl.storage.files import digest_of

_HOME = Path(__file__).parents[2]
_SPACY_KINDS = ("entities", "vector_margin")
_THESIS_KINDS = ("simplicity", "meaning", "acceptability")
_QUOTED_FIELDS = ("at_least", "at_most", "ramp", "floor", "power", "weight", "kind")
_LIBRARIES = (
    *("torch", "transformers", "tokenizers", "peft", "sentence-transformers", "spacy"),
    *("en_core_web_md", "wordfreq", "sentencex", "snowballstemmer", "lemminflect", "onnxruntime"),
)


def signature(config: Section, **fields: Any) -> str:
    """To quote beside a result. `fields` may `include` or `exclude` some. Models are fetched.

    A reward like `grs` has no rule of ours in it, so its signature holds across releases.
    """
    tree = config.model_dump(mode="json", **fields)
    if isinstance(config, RewardConfig) and _is_thesis_reward(tree):
        return _hash(_by_weights(tree))
    return _hash([tree, inputs(config, **fields), _our_code()])


def cache_key(config: Section, **fields: Any) -> str:
    """What has to be the same before a stored result is used again."""
    tree = config.model_dump(mode="json", **fields)
    return _hash([tree, inputs(config, **fields), installation()])


def inputs(config: Section, **fields: Any) -> dict[str, str]:
    """A digest of each model and file that a config leads to, by its name."""
    found = {}
    for section in _sections(config.model_dump(mode="json", **fields)):
        if isinstance(section.get("model"), str) and section.get("kind") not in _SPACY_KINDS:
            checkpoint = resolve(section["model"], section.get("tokenizer"))
            found[section["model"]] = _hash([checkpoint.digest, checkpoint.settings_digest])
        if isinstance(vectors := section.get("vectors"), str) and Path(vectors).is_dir():
            found[vectors] = resolve(vectors).digest
        if isinstance(section.get("counts"), str):
            found[section["counts"]] = digest_of(Path(section["counts"]))
    for function in functions(config, **fields):
        if code := code_in_memory(function):
            found[function] = _hash(code)
        for name, path in code_files(function).items():
            found[name] = _hash([found.get(name), digest_of(path)])
    return found


def functions(config: Section, **fields: Any) -> list[str]:
    """The names of the user's own callables."""
    sections = _sections(config.model_dump(mode="json", **fields))
    return [each["function"] for each in sections if isinstance(each.get("function"), str)]


def installation() -> str:
    """Our code, and the versions of the libraries that it leans on."""
    return _hash([_our_code(), _library_versions()])


@cache
def _our_code() -> str:
    files = (path for name in ("grs_rl", "rewards", "search") for path in (_HOME / name).rglob("*"))
    return _hash(sorted(digest_of(f) for f in files if f.suffix in (".py", ".txt", ".gz")))


@cache
def _library_versions() -> dict[str, str]:
    found = {}
    for name in _LIBRARIES:
        with suppress(PackageNotFoundError):
            found[name] = version(name)
    return found


def _sections(tree: Any) -> Iterator[dict[str, Any]]:
    if isinstance(tree, dict):
        yield tree
        for value in tree.values():
            yield from _sections(value)


def _is_thesis_reward(tree: dict[str, Any]) -> bool:
    return not tree["function"] and all(
        term["kind"] in _THESIS_KINDS and not term.get("tokenizer")
        for term in tree["experts"].values()
    )


def _by_weights(tree: dict[str, Any]) -> dict[str, Any]:
    """Papers quote this hash, so its fields are fixed here and do not follow the schema."""
    experts = {}
    for name, term in tree["experts"].items():
        fields = {key: term.get(key) for key in _QUOTED_FIELDS}
        fields |= {"model": resolve(term["model"]).digest}
        fields |= {"label": term["label"]} if "label" in term else {}
        fields |= {"worst_sentence": False} if term["kind"] == "acceptability" else {}
        experts[name] = fields
    return tree | {"experts": experts}


def _hash(value: Any) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:8]
