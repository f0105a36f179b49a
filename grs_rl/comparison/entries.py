"""What is being compared: systems, run folders and files of outputs."""

import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from grs_rl.config.loading import preset_names, unknown_name
from grs_rl.config.recipes import saved_recipe
from grs_rl.config.systems import IdentitySystem, System
from grs_rl.data.benchmarks import TestSet
from grs_rl.data.parallel import Reader
from grs_rl.documents.plain_text import Prose
from grs_rl.errors import UsageError
from grs_rl.jobs.records import describe
from grs_rl.memo import Compute, Key, remembered
from grs_rl.stored import read_log
from grs_rl.systems.assembly import build_system, system_config, system_key, system_signature

BASELINE = "identity"
HUMAN = "human references"


@dataclass(frozen=True)
class Entry:
    name: str
    system: System | None = None
    file: Path | None = None
    run: Path | None = None


@dataclass(frozen=True)
class Outputs:
    texts: Sequence[str]
    paths: Sequence[Sequence[dict[str, Any]]] = ()
    cost: dict[str, float] = field(default_factory=dict)
    """Seconds and reward calls for each sentence, where we ran the system."""
    signature: str | None = None


def parse_entries(names: Sequence[str], overrides: Sequence[str]) -> list[Entry]:
    """Entries are named by their last path part, or in full where two rows would share it."""
    given = list(dict.fromkeys(names))
    settings = _by_row(overrides, given)
    entries = [_entry(name, settings[name]) for name in given]
    uses = Counter(entry.name for entry in entries) + Counter([BASELINE, HUMAN])
    return [
        replace(entry, name=f"./{name}" if name == HUMAN else name)
        if uses[entry.name] > 1
        else entry
        for name, entry in zip(given, entries, strict=True)
    ]


def _by_row(overrides: Sequence[str], names: Sequence[str]) -> dict[str, list[str]]:
    """`ROW:key=value` is for one row, named as it was given or as the table shows it."""
    found: dict[str, list[str]] = {name: [] for name in names if name != BASELINE}
    for assignment in overrides:
        row = assignment.partition("=")[0].rpartition(":")[0]
        rows = [n for n in found if not row or row in (n, Path(n).name, Path(n).stem)]
        if row and not rows:
            raise unknown_name("row", row, found)
        for name in rows:
            found[name].append(assignment.removeprefix(f"{row}:"))
    return {BASELINE: []} | found


def _entry(name: str, overrides: Sequence[str]) -> Entry:
    path = Path(name).expanduser()
    is_config = name in preset_names("system") or path.suffix in (".yaml", ".yml")
    if not is_config and path.is_file():
        return Entry(path.stem, file=path)
    if not is_config and not path.exists() and (path.suffix or len(path.parts) > 1):
        raise UsageError(f"{name}: no such file or folder")
    try:
        config = system_config(name, overrides)
    except UsageError as error:
        raise error if name in str(error) else UsageError(f"{name}: {error}") from None
    if is_config:
        return Entry(path.stem, config)
    return Entry(path.resolve().name, config, run=path if (path / "run.json").is_file() else None)


def check(entries: Sequence[Entry], data: TestSet, reader: Reader) -> None:
    """Refuse a file of the wrong length, then a model that cannot be had, before anything runs."""
    for entry in entries:
        if entry.file:
            reader.outputs(entry.file, len(data.sources), data.name)
    for entry in entries:
        if entry.system:
            system_signature(entry.system)
        if entry.run:
            learning_curve(entry.run)


def outputs_of(
    entry: Entry, whole: TestSet, limit: int | None, cache: Path, reader: Reader
) -> Outputs:
    if entry.file:
        return Outputs(reader.outputs(entry.file, len(whole.sources), whole.name)[:limit])
    system, data = entry.system, whole.head(limit)
    if system is None or isinstance(system, IdentitySystem):
        return Outputs(data.sources)

    def load() -> Compute:
        simplify = Prose(build_system(system), split=False)

        def compute(keys: list[Key]) -> list[dict[str, Any]]:
            started = time.perf_counter()
            results = simplify([source for (source,) in keys])
            seconds = (time.perf_counter() - started) / len(keys)
            return [
                describe(result, trace=True)
                | {"seconds": seconds, "reward_calls": result.reward_calls}
                for result in results
            ]

        return compute

    path, signature = cache / f"outputs-{system_key(system)}.jsonl", system_signature(system)
    rows = remembered(path, [(source,) for source in data.sources], load)
    cost = {key: sum(row[key] for row in rows) / len(rows) for key in ("seconds", "reward_calls")}
    return Outputs([row["text"] for row in rows], [row["path"] for row in rows], cost, signature)


def seed_groups(entries: Sequence[Entry]) -> list[list[str]]:
    """The names of run folders whose configs differ in nothing but the seed."""
    groups: dict[str, dict[int, str]] = {}
    for entry in entries:
        if entry.run:
            recipe = saved_recipe(entry.run)
            groups.setdefault(recipe.model_dump_json(exclude={"seed"}), {})[recipe.seed] = (
                entry.name
            )
    return [list(names.values()) for names in groups.values() if len(names) > 1]


def learning_curve(run: Path) -> list[dict[str, float]]:
    lines = read_log(run / "metrics.jsonl")
    return [{key: value for key, value in line.items() if value is not None} for line in lines]
