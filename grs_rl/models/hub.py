"""Fetch a model from the Hugging Face hub: by file name, which mirrors serve too, and only once."""

import json
import logging
from collections.abc import Callable
from functools import partial
from pathlib import Path

from grs_rl.errors import UsageError, first_line
from grs_rl.files import read_text

logger = logging.getLogger(__name__)

_VOCABULARIES = ("tokenizer.json", "vocab.json", "vocab.txt", "spiece.model", "spm.model")
_OPTIONAL = (
    *("tokenizer_config.json", "special_tokens_map.json", "added_tokens.json", "merges.txt"),
    "chat_template.jinja",
    *("modules.json", "sentence_bert_config.json", "config_sentence_transformers.json"),
)
_WEIGHTS = (
    *("model.safetensors", "model.safetensors.index.json"),
    *("pytorch_model.bin", "pytorch_model.bin.index.json"),
)


def fetch(name: str) -> Path:
    """The model's folder in the hub's cache. A cached model needs no network."""
    try:
        return _cached(name) or _download(name)
    except UsageError:
        raise
    except Exception as error:  # The hub client raises its own, its HTTP library's and OS errors.
        raise UsageError(f"cannot fetch the model '{name}': {first_line(error)}") from None


def _cached(name: str) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    config = try_to_load_from_cache(name, "config.json")
    if not isinstance(config, str):
        return None
    folder = Path(config).parent
    weights = next((folder / file for file in _WEIGHTS if (folder / file).is_file()), None)
    whole = weights is not None and all((folder / shard).is_file() for shard in _shards(weights))
    return folder if whole and any((folder / file).is_file() for file in _VOCABULARIES) else None


def _download(name: str) -> Path:
    """All from one commit. The main weights come last, so a folder that has them is complete."""
    from huggingface_hub import hf_hub_download, resolve_revision

    get = partial(hf_hub_download, name, revision=resolve_revision(name))
    folder = Path(get("config.json")).parent
    logger.info("downloading %s, which is needed only once", name)
    for file in (*_VOCABULARIES, *_OPTIONAL):
        _if_present(get, file)
    if (folder / "modules.json").is_file():
        modules = json.loads(read_text(folder / "modules.json"))
        for part in filter(None, (module["path"] for module in modules)):
            _if_present(get, f"{part}/config.json")
            _download_weights(get, f"{part}/")
    if not _download_weights(get, ""):
        raise UsageError(f"the model '{name}' has no PyTorch weights")
    return folder


def _download_weights(get: Callable[[str], str], prefix: str) -> bool:
    for file in _WEIGHTS:
        if path := _if_present(get, prefix + file):
            return all(_if_present(get, prefix + shard) for shard in _shards(path))
    return False


def _shards(weights: Path) -> list[str]:
    if weights.suffix != ".json":
        return []
    return sorted(set(json.loads(read_text(weights))["weight_map"].values()))


def _if_present(get: Callable[[str], str], file: str) -> Path | None:
    from huggingface_hub.errors import EntryNotFoundError

    try:
        return Path(get(file))
    except EntryNotFoundError as error:
        # The client reports a mirror's plain 404 like a lost connection, with the 404 as its cause.
        responses = (getattr(each, "response", None) for each in (error, error.__cause__))
        if any(getattr(response, "status_code", None) == 404 for response in responses):
            return None
        raise
