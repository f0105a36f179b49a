"""Fetch a model from the Hugging Face hub: by file name, which mirrors serve too, and only once."""

import json
import logging
from pathlib import Path

from grs_rl.data.files import read_text
from grs_rl.errors import UsageError, first_line

logger = logging.getLogger(__name__)

_VOCABULARIES = ("tokenizer.json", "vocab.json", "vocab.txt", "spiece.model", "spm.model")
_OPTIONAL = (
    *("tokenizer_config.json", "special_tokens_map.json", "added_tokens.json", "merges.txt"),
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
    """The main weights come last, so that a folder which has them is complete."""
    from huggingface_hub import hf_hub_download

    folder = Path(hf_hub_download(name, "config.json")).parent
    logger.info("downloading %s, which is needed only once", name)
    for file in (*_VOCABULARIES, *_OPTIONAL):
        _if_present(name, file)
    if (folder / "modules.json").is_file():
        for part in filter(
            None, (m["path"] for m in json.loads(read_text(folder / "modules.json")))
        ):
            _if_present(name, f"{part}/config.json")
            _download_weights(name, f"{part}/")
    if not _download_weights(name, ""):
        raise UsageError(f"the model '{name}' has no PyTorch weights")
    return folder


def _download_weights(name: str, prefix: str) -> bool:
    for file in _WEIGHTS:
        if path := _if_present(name, prefix + file):
            return all(_if_present(name, prefix + shard) for shard in _shards(path))
    return False


def _shards(weights: Path) -> list[str]:
    if weights.suffix != ".json":
        return []
    return sorted(set(json.loads(read_text(weights))["weight_map"].values()))


def _if_present(name: str, file: str) -> Path | None:
    from huggingface_hub import hf_hub_download
    from huggingface_hub.errors import RemoteEntryNotFoundError

    try:
        return Path(hf_hub_download(name, file))
    except RemoteEntryNotFoundError:
        return None
