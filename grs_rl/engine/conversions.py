"""Convert a model for the engine once, and keep the few that were used last."""

import hashlib
import logging
import os
import re
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path
from typing import Any, Literal

import platformdirs

from grs_rl.cluster import means_cpu
from grs_rl.config.hardware import Hardware
from grs_rl.data import SAMPLE
from grs_rl.errors import UsageError, first_line
from grs_rl.models.checkpoints import Checkpoint
from grs_rl.storage.digests import remembered_digest
from grs_rl.storage.files import digest_of, share_weights, sync, writing
from grs_rl.storage.stored import read_json, to_json

logger = logging.getLogger(__name__)

Architecture = Literal["bart", "deberta", "mpnet", "roberta"]

_KEPT = 10
_CHECKSUMS = "checksums.json"
_LAYOUTS: dict[Architecture, dict[str, tuple[Any, ...]]] = {
    "bart": {
        "model_type": ("bart",),
        "activation_function": ("gelu", None),
        "tie_word_embeddings": (True, None),
    },
    "deberta": {
        "model_type": ("deberta-v2",),
        "hidden_act": ("gelu", None),
        "relative_attention": (True,),
        "share_att_key": (True,),
        "pos_att_type": (["p2c", "c2p"], ["c2p", "p2c"], "p2c|c2p"),
        "position_biased_input": (False,),
        "type_vocab_size": (0, None),
        "conv_kernel_size": (0, None),
        "embedding_size": (None,),
    },
    "mpnet": {"model_type": ("mpnet",), "hidden_act": ("gelu", None)},
    "roberta": {
        "model_type": ("roberta",),
        "hidden_act": ("gelu", None),
        "position_embedding_type": ("absolute", None),
        "is_decoder": (False, None),
    },
}
"""What a model's config may say, if our graphs are to compute it. None is for a missing key."""


def home() -> Path:
    return Path(
        os.environ.get("GRS_RL_ENGINE") or platformdirs.user_cache_path("grs-rl") / "engine"
    )


def suits_engine(hardware: Hardware) -> bool:
    return hardware.precision == "auto" and means_cpu(hardware.device)


def converted(checkpoint: Checkpoint, architecture: Architecture) -> Path | None:
    """None for a model of another kind, or if there is nowhere to keep it."""
    if not _has_layout(read_json(checkpoint.folder / "config.json"), architecture):
        return None
    folder = home() / _name(checkpoint)
    if not _is_intact(folder):
        try:
            with writing(home()):
                _convert(checkpoint, architecture, folder)
        except OSError as error:
            logger.warning("running without int8, which is slower: %s", first_line(error))
            return None
    with suppress(OSError):  # A cache may be read-only.
        os.utime(folder)
    # A conversion leaves only empty facts where the weights showed that our graphs do not suit.
    return None if (folder / "facts.json").read_bytes() == b"{}" else folder


def _has_layout(config: Mapping[str, Any], architecture: Architecture) -> bool:
    if not all(config.get(key) in allowed for key, allowed in _LAYOUTS[architecture].items()):
        return False
    if architecture == "deberta":
        return bool(config.get("position_buckets", 0) > 0)
    # ONNX Runtime's attention for decoders takes only heads whose width is a multiple of 8.
    width, heads = config.get("d_model", 1), config.get("decoder_attention_heads", 1)
    return architecture != "bart" or bool(width % (8 * heads) == 0)


def _name(checkpoint: Checkpoint) -> str:
    code = sorted(map(digest_of, Path(__file__).with_name("graphs").glob("*.py")))
    parts = [checkpoint.digest, checkpoint.settings_digest, digest_of(SAMPLE), *code]
    return hashlib.sha256(" ".join(parts).encode()).hexdigest()[:16]


def _convert(checkpoint: Checkpoint, architecture: Architecture, folder: Path) -> None:
    """Processes take turns, and a folder appears and goes whole, by way of the draft."""
    from filelock import FileLock

    home().mkdir(parents=True, exist_ok=True)
    with FileLock(home() / ".lock"):
        if _is_intact(folder):
            return
        if folder.is_dir():
            logger.warning("%s is damaged, so the model is converted again", folder)
            with _draft() as draft:
                folder.rename(draft)
        graphs = import_module(f"grs_rl.engine.graphs.{architecture}")
        with _draft() as draft:
            draft.mkdir()
            facts = graphs.convert(checkpoint, draft)
            (draft / "facts.json").write_text(to_json(facts), encoding="utf-8")
            share_weights(draft, "*.weights")
            _seal(draft)
            if _name(checkpoint) != folder.name:
                raise OSError("the model changed while it was converted")
            draft.rename(folder)
        for old in _by_last_use()[:-_KEPT]:
            with _draft() as draft, suppress(OSError):  # Windows keeps what is in use.
                old.rename(draft)


def _seal(folder: Path) -> None:
    """After a power cut, a file that was renamed but not synced may hold zeros."""
    checksums = {path.name: digest_of(path) for path in folder.iterdir()}
    (folder / _CHECKSUMS).write_text(to_json(checksums), encoding="utf-8")
    for path in folder.iterdir():
        sync(path)


def _is_intact(folder: Path) -> bool:
    try:
        checksums = read_json(folder / _CHECKSUMS, "facts.json")
        return all(remembered_digest(folder / name) == own for name, own in checksums.items())
    except (OSError, UsageError):
        return False


@contextmanager
def _draft() -> Iterator[Path]:
    """A free name. A job that was killed may have left something there."""
    draft = home() / ".draft"
    shutil.rmtree(draft, ignore_errors=True)
    try:
        yield draft
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _by_last_use() -> list[Path]:
    ours = (facts.parent for facts in home().glob("*/facts.json"))
    named = (folder for folder in ours if re.fullmatch("[0-9a-f]{16}", folder.name))
    return sorted(named, key=lambda folder: folder.stat().st_mtime)
