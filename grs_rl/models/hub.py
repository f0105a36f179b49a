"""Fetch a model from the Hugging Face hub, once, with the hub's own client."""

import errno
import logging
import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path, PurePosixPath

from grs_rl.errors import UsageError, first_line

logger = logging.getLogger(__name__)

_FOLDER = r"(?:\d+_\w+/|adapter/|model/)?"
"""The top, sentence-transformers' modules, and a run folder's weights."""
_SETTINGS = re.compile(rf"{_FOLDER}[^/]+\.(?:json|txt|model|spm|codes|jinja)")
_SAFE = re.compile(rf"{_FOLDER}(?:adapter_)?model(?:(?:\.safetensors)?-[^/]+)?\.safetensors")
_PICKLED = re.compile(rf"{_FOLDER}(?:adapter|pytorch)_model(?:-[^/]+)?\.bin")


def fetch(name: str) -> Path:
    """The model's folder in the hub's cache. A model that we have fetched needs no network."""
    return _fetch(name, with_weights=True)


def fetch_tokenizer(name: str) -> Path:
    return _fetch(name, with_weights=False)


def is_cached(folder: Path) -> bool:
    """Whether a folder lies in the hub's cache, where other tools add files too."""
    return any(parent.match("models--*/snapshots") for parent in folder.parents)


def weights_among(files: Iterable[str]) -> list[str]:
    """One format in each folder: safetensors where there are any, as transformers chooses."""
    names = sorted(files)
    safe, pickled = (list(filter(kind.fullmatch, names)) for kind in (_SAFE, _PICKLED))
    served = {PurePosixPath(file).parent for file in safe}
    return safe + [file for file in pickled if PurePosixPath(file).parent not in served]


@cache
def _fetch(name: str, with_weights: bool) -> Path:
    """Other tools cache only the files that they need, so the listing says what is whole."""
    import huggingface_hub as client
    from huggingface_hub.errors import CachedRepoTreeNotFoundError, LocalEntryNotFoundError

    cached = None
    try:
        with suppress(LocalEntryNotFoundError, CachedRepoTreeNotFoundError):
            cached = Path(client.snapshot_download(name, allow_patterns=[], local_files_only=True))
            listed = [file.path for file in client.get_cached_repo_tree(name)]
            settings, weights = _wanted(name, listed, with_weights)
            if all((cached / file).is_file() for file in settings + weights):
                return cached
        return _download(name, cached.name if cached else None, with_weights)
    except UsageError:
        raise
    except Exception as error:  # The client raises its own, its HTTP library's and OS errors.
        if cached and (not with_weights or weights_among(path.name for path in cached.iterdir())):
            return cached
        raise UsageError(f"cannot fetch the model '{name}': {_cause(error)}") from None


def _download(name: str, commit: str | None, with_weights: bool) -> Path:
    import huggingface_hub as client

    settings, weights = _wanted(name, client.list_repo_files(name, revision=commit), with_weights)
    folder = Path(client.snapshot_download(name, revision=commit, allow_patterns=settings))
    if not all((folder / file).is_file() for file in weights):
        logger.info("downloading %s, which is needed only once", name)
    for file in weights:  # In the threads of `snapshot_download`, Ctrl-C would not stop them.
        client.hf_hub_download(name, file, revision=folder.name)
    return folder


def _wanted(name: str, listed: list[str], with_weights: bool) -> tuple[list[str], list[str]]:
    """Settings and weights, and never a model's own code."""
    settings, weights = list(filter(_SETTINGS.fullmatch, listed)), weights_among(listed)
    if not (weights if with_weights else settings):
        lacks = "PyTorch weights" if with_weights else "tokenizer"
        raise UsageError(f"the model '{name}' has no {lacks}")
    return settings, weights if with_weights else []


def _cause(error: Exception) -> str:
    from huggingface_hub import constants, errors

    if isinstance(error, errors.GatedRepoError):
        return "it is gated, so accept its terms on the hub and run `hf auth login`"
    if isinstance(error, errors.RepositoryNotFoundError):
        return "the hub has no such model; if it is private, run `hf auth login`"
    if isinstance(error, OSError) and error.errno == errno.ENOSPC:
        return f"{constants.HF_HUB_CACHE}: {error.strerror}"
    return first_line(error)
