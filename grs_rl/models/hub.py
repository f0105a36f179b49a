"""Fetch a model from the Hugging Face hub, once, with the hub's own client."""

import json
import logging
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache, partial
from pathlib import Path, PurePosixPath

from grs_rl.errors import UsageError, first_line

logger = logging.getLogger(__name__)

_FOLDERS = re.compile(r"\.|\d+_\w+|adapter|model")
"""The top, sentence-transformers' modules, and a run folder's weights."""
_SETTINGS = (".json", ".txt", ".model", ".spm", ".codes", ".jinja")
_SAFE_WEIGHTS = re.compile(r"(?:adapter_)?model(?:(?:\.safetensors)?-.+)?\.safetensors")
_PICKLED_WEIGHTS = re.compile(r"(?:adapter|pytorch)_model(?:-.+)?\.bin")
_USUAL_SETTINGS = (
    *("config.json", "adapter_config.json", "tokenizer.json", "tokenizer_config.json"),
    *("vocab.json", "vocab.txt", "merges.txt", "spiece.model", "spm.model", "tokenizer.model"),
    *("sentencepiece.bpe.model", "sentencepiece.model", "source.spm", "target.spm"),
    *("special_tokens_map.json", "added_tokens.json", "chat_template.jinja", "modules.json"),
    *("sentence_bert_config.json", "config_sentence_transformers.json"),
)
_USUAL_WEIGHTS = (
    *("model.safetensors", "model.safetensors.index.json", "adapter_model.safetensors"),
    *("pytorch_model.bin", "pytorch_model.bin.index.json", "adapter_model.bin"),
)

Get = Callable[[str], str]


def fetch(name: str) -> Path:
    """The model's folder in the hub's cache. A model that we have fetched needs no network."""
    return _fetch(name, weights=True)


def fetch_tokenizer(name: str) -> Path:
    return _fetch(name, weights=False)


@cache
def _fetch(name: str, weights: bool) -> Path:
    """Other tools cache only the files that they need, so only our own mark says "whole"."""
    from huggingface_hub.errors import GatedRepoError, RepositoryNotFoundError

    cached = None
    try:
        cached = _cached(name)
        if cached and (_mark(cached, True).exists() or _mark(cached, weights).exists()):
            return cached
        folder = _download(name, cached, weights)
    except UsageError:
        raise
    except Exception as error:  # The client raises its own, its HTTP library's and OS errors.
        if cached and (not weights or _chosen_weights(path.name for path in cached.iterdir())):
            return cached
        if isinstance(error, GatedRepoError):
            cause = "it is gated, so accept its terms on the hub and run `hf auth login`"
        elif isinstance(error, RepositoryNotFoundError):
            cause = "the hub has no such model; if it is private, run `hf auth login`"
        else:
            cause = first_line(error)
        raise UsageError(f"cannot fetch the model '{name}': {cause}") from None
    with suppress(OSError):  # A cache may be read-only.
        _mark(folder, weights).touch()
    return folder


def _cached(name: str) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    files = ("config.json", "adapter_config.json", "modules.json", "run.json")
    found = (try_to_load_from_cache(name, file) for file in files)
    return next((Path(path).parent for path in found if isinstance(path, str)), None)


def _mark(snapshot: Path, weights: bool) -> Path:
    return snapshot.parents[1] / f".grs-rl-{'model' if weights else 'tokenizer'}-{snapshot.name}"


def _download(name: str, cached: Path | None, weights: bool) -> Path:
    """All from one commit. A part that is here decides commit and format, so no digest moves."""
    import huggingface_hub as client
    from huggingface_hub.errors import GatedRepoError, HfHubHTTPError

    revision = cached.name if cached else client.resolve_revision(name)
    get = partial(client.hf_hub_download, name, revision=revision)
    try:
        listed = client.list_repo_files(name, revision=revision)
        if cached and any(cached.glob("*.bin")) and not any(cached.glob("*.safetensors")):
            listed = [file for file in listed if not file.endswith(".safetensors")]
        files = list(_wanted(listed, weights))
    except GatedRepoError:
        raise
    except HfHubHTTPError:  # Some mirrors serve files, but no list of them.
        files = list(_found_by_trial(get, weights))
    if not files or (weights and not _chosen_weights(PurePosixPath(file).name for file in files)):
        raise UsageError(
            f"the model '{name}' has no {'PyTorch weights' if weights else 'tokenizer'}"
        )
    if not (cached and all((cached / file).is_file() for file in files)):
        logger.info("downloading %s, which is needed only once", name)
    paths = [Path(get(file)) for file in files]
    return paths[0].parents[files[0].count("/")]


def _wanted(files: Iterable[str], weights: bool) -> Iterator[str]:
    """Never a model's own code, nor its weights a second time in another format."""
    by_folder: dict[PurePosixPath, list[str]] = {}
    for path in map(PurePosixPath, files):
        if _FOLDERS.fullmatch(str(path.parent)):
            by_folder.setdefault(path.parent, []).append(path.name)
    for folder, names in by_folder.items():
        settings = [name for name in names if name.endswith(_SETTINGS)]
        yield from (str(folder / name) for name in settings + _chosen_weights(names) * weights)


def _chosen_weights(names: Iterable[str]) -> list[str]:
    found = list(names)
    safe, pickled = (list(filter(p.fullmatch, found)) for p in (_SAFE_WEIGHTS, _PICKLED_WEIGHTS))
    return safe or pickled


def _found_by_trial(get: Get, weights: bool, folder: str = "") -> Iterator[str]:
    settings = ("config.json",) if folder else _USUAL_SETTINGS
    found = {name: path for name in settings if (path := _if_present(get, folder + name))}
    yield from (folder + name for name in found)
    for module in json.loads(found["modules.json"].read_bytes()) if "modules.json" in found else ():
        if _FOLDERS.fullmatch(module["path"]):
            yield from _found_by_trial(get, weights, f"{module['path']}/")
    for name in _USUAL_WEIGHTS * weights:
        if path := _if_present(get, folder + name):
            index = json.loads(path.read_bytes())["weight_map"] if path.suffix == ".json" else {}
            yield from (folder + each for each in (name, *sorted(set(index.values()))))
            return


def _if_present(get: Get, file: str) -> Path | None:
    from huggingface_hub.errors import EntryNotFoundError

    try:
        return Path(get(file))
    except EntryNotFoundError as error:
        # The client reports a mirror's plain 404 like a lost connection, with the 404 as its cause.
        responses = (getattr(each, "response", None) for each in (error, error.__cause__))
        if any(getattr(response, "status_code", None) == 404 for response in responses):
            return None
        raise
