"""The model-labelled rounds of edits. `files/labels.md` has their format and the guide."""

import hashlib
import json
import logging
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, Literal

from grs_rl.config.loading import unknown_name
from grs_rl.data import corpora
from grs_rl.data.registry import locate
from grs_rl.datasets import FILES
from grs_rl.datasets.labelled import Labelled
from grs_rl.storage.files import iter_lines, read_lines
from grs_rl.storage.stored import blaming
from rewards.alignment import differences
from rewards.edits import Edit, Revision, touch

logger = logging.getLogger(__name__)

Part = Literal["train", "validation", "test"]

DOMAINS = ("wikipedia", "law", "medicine", "notices")

_MODEL_WRITTEN = ("notices", "letters")
_FETCHED = {"law": ("law", "terms"), "medicine": ("medical",)}
_ALL = 10**9
_PARTS: dict[str, Part] = {"0": "test", "1": "validation"}


def name_of(sentence: str) -> str:
    return hashlib.sha256(sentence.encode()).hexdigest()[:12]


def part_of(sentence: str) -> Part:
    """By its hash, so that no round and no planted fault can train on a held-out sentence."""
    return _PARTS.get(name_of(sentence)[0], "train")


@cache
def sentences_of(domain: str) -> list[str]:
    if domain == "wikipedia":
        return corpora.wikipedia("complex", _ALL, seed=0)
    if domain in _MODEL_WRITTEN:
        return read_lines(FILES / f"{domain}.txt")
    if domain not in _FETCHED:
        raise unknown_name("domain", domain, ("wikipedia", *_FETCHED, *_MODEL_WRITTEN))
    return [line for name in _FETCHED[domain] for line in read_lines(locate(f"domains/{name}.txt"))]


def path_of(name: str) -> Path:
    """A shipped round by its name, or the user's own file. Those for testing have no name."""
    shipped = {path.stem: path for path in trained_on()}
    if name not in shipped and not Path(name).is_file():
        raise unknown_name("round of labels", name, shipped)
    return shipped.get(name, Path(name))


def trained_on() -> list[Path]:
    return [*hardening(), FILES / "drafts.jsonl", FILES / "cuts.jsonl"]


def hardening() -> list[Path]:
    """The rounds that hardened the judge."""
    return sorted(FILES.glob("round-*.jsonl"))


def as_record(labelled: Labelled, domain: str, system: str) -> dict[str, Any]:
    """Only the words that differ are written, so that a long edit does not copy its sentence."""
    revision = labelled.revision
    faults = [
        (e.start, e.end) for e, bad in zip(revision.edits, labelled.wrong, strict=True) if bad
    ]
    edits = [
        [e.start, e.end, e.new, int(any(touch((e.start, e.end), fault) for fault in faults))]
        for e in differences(revision.source, revision.text).edits
    ]
    return {"sentence": name_of(revision.source), "domain": domain, "by": system, "edits": edits}


def read_round(path: Path) -> Iterator[tuple[dict[str, Any], Labelled]]:
    """Each record with its example. A sentence that the corpora do not hold is left out."""
    missing = 0
    for line in filter(str.strip, iter_lines(path)):
        with blaming(path):
            record = json.loads(line)
            domain, name = record["domain"], record["sentence"]
            edits = tuple(Edit(start, end, new) for start, end, new, _ in record["edits"])
        if source := by_name(domain).get(name):
            wrong = [bool(label) for *_, label in record["edits"]]
            yield record, Labelled.of(Revision(source, edits), wrong)
        else:
            missing += 1
    if missing:
        logger.warning("%s: %d sentences are not in your copy of the corpora", path.name, missing)


@cache
def by_name(domain: str) -> dict[str, str]:
    return {name_of(sentence): sentence for sentence in sentences_of(domain)}
