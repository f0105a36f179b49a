"""What is being compared: systems, run folders and files of outputs."""

import re
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from itertools import product
from pathlib import Path
from typing import Any

from grs_rl.comparison.checks import check_system, naming
from grs_rl.comparison.curves import run_log
from grs_rl.comparison.lineage import is_start, start_of, training_seconds
from grs_rl.config.loading import preset_names, unknown_name
from grs_rl.config.recipes import saved_recipe
from grs_rl.config.systems import IdentitySystem, ModelSystem, System
from grs_rl.data.benchmarks import TestSet
from grs_rl.data.parallel import Reader
from grs_rl.data.published import PUBLISHED, Published
from grs_rl.documents.plain_text import Prose
from grs_rl.errors import UsageError
from grs_rl.jobs.records import describe
from grs_rl.storage.memo import Compute, Key, remembered
from grs_rl.systems.assembly import build_system, system_config, system_key, system_signature

BASELINE = "identity"
HUMAN = "human references"
START_OF = "start of "

_NET_KEYS = ("safety_net", "level", "judge")


@dataclass(frozen=True)
class Entry:
    name: str
    system: System | None = None
    file: Path | None = None
    run: Path | None = None
    origin: str | None = None
    """The system that a sweep made it from."""
    group: str | None = None
    """What to call the mean of it and its other seeds."""
    net_is_open: bool = False
    """It is a folder, and no setting says whether it has the safety net."""
    published: Published | None = None
    texts: Sequence[str] | None = None
    """Outputs that a program handed over."""

    def given_outputs(self, data: TestSet, reader: Reader) -> Sequence[str] | None:
        """One for each source, unless it is a system that has to be run."""
        count = len(data.sources)
        if self.published:
            with naming(self.name):
                return Reader().outputs(self.published.locate(data.name), count, data.name)
        if self.texts is not None and len(self.texts) != count:
            raise UsageError(f"{self.name} has {len(self.texts)} outputs for {count} sources")
        return reader.outputs(self.file, count, data.name) if self.file else self.texts


@dataclass(frozen=True)
class Outputs:
    texts: Sequence[str]
    paths: Sequence[Sequence[dict[str, Any]]] = ()
    cost: dict[str, float] = field(default_factory=dict)
    """Where we ran the system: seconds and reward calls for each sentence, and its training."""
    signature: str | None = None


def parse_entries(
    names: Sequence[str], overrides: Sequence[str], starts: bool = True
) -> list[Entry]:
    """Entries are named by their last path part, or in full where two rows would share it."""
    given = list(dict.fromkeys(names))
    settings = _by_row(overrides, given)
    entries = [_entry(name, settings[name]) for name in given]
    uses = Counter(entry.name for entry in entries) + Counter([BASELINE, HUMAN])
    entries = [
        replace(entry, name=f"./{name}" if name == HUMAN else name)
        if uses[entry.name] > 1
        else entry
        for name, entry in zip(given, entries, strict=True)
    ]
    entries = _netted_alike(entries)
    return _with_starts(entries) if starts else entries


def with_given(entries: Sequence[Entry], outputs: Mapping[str, Sequence[str]]) -> list[Entry]:
    """A row for each list of outputs, after the others."""
    found = list(entries)
    for name, texts in outputs.items():
        if isinstance(texts, str) or not all(isinstance(text, str) for text in texts):
            raise TypeError(f"the outputs of {name} must be a list of texts")
        if name in (BASELINE, HUMAN, *(entry.name for entry in entries)):
            raise UsageError(f"another row is called '{name}'; rename your outputs")
        found.append(Entry(name, texts=[re.sub(r"[\r\n]", " ", text) for text in texts]))
    return found


def credits_of(entries: Sequence[Entry], test_set: str) -> dict[str, dict[str, str]]:
    return {e.name: e.published.described(test_set) for e in entries if e.published}


def credit_lines(entries: Sequence[Entry]) -> list[str]:
    return [
        f"{entry.name} is the released output of {own.credit}. Terms: {own.terms}."
        for entry in entries
        if (own := entry.published)
    ]


def _netted_alike(entries: Sequence[Entry]) -> list[Entry]:
    """A folder takes the net if the rows beside it have one, and is shown both ways if some do."""
    beside = {
        isinstance(entry.system, ModelSystem) and entry.system.safety_net
        for entry in entries
        if entry.system and not (entry.net_is_open or isinstance(entry.system, IdentitySystem))
    }
    return [
        replace(
            entry,
            name=f"{entry.name} with the net" if net and len(beside) > 1 else entry.name,
            system=entry.system.model_copy(update={"safety_net": net}),
        )
        if entry.net_is_open and entry.system
        else entry
        for entry in entries
        for net in (sorted(beside or {False}) if entry.net_is_open else [False])
    ]


def _with_starts(entries: Sequence[Entry]) -> list[Entry]:
    """A run's start gets a row of its own, unless it has one."""
    found: list[Entry] = []
    for entry in entries:
        system, others = entry.system, (*entries, *found)
        model = start_of(system) if system and entry.run else None
        if system and model and not any(is_start(other.system, system) for other in others):
            start = system.model_copy(update={"model": model})
            found.append(Entry(START_OF + entry.name, start))
        found.append(entry)
    return found


def row_of(assignment: str) -> str:
    """The `ROW` of `ROW:key=value`, or nothing."""
    return assignment.partition("=")[0].rpartition(":")[0]


def _by_row(overrides: Sequence[str], names: Sequence[str]) -> dict[str, list[str]]:
    """`ROW:key=value` is for one row, named as it was given or as the table shows it."""
    found: dict[str, list[str]] = {name: [] for name in names}
    for assignment in overrides:
        row = _named_row(assignment, names)
        rows = [n for n in names if row in aliases(n) or not (row or n == BASELINE)]
        if row and not rows:
            raise unknown_name("row", row, names)
        if all(_is_outputs(name) or _is_published(name) for name in rows):
            owner = ", ".join(rows or names)
            raise UsageError(f"{owner}: no system is run here, so --set {assignment} sets nothing")
        for name in rows:
            found[name].append(assignment.removeprefix(f"{row}:"))
    return found


def _named_row(assignment: str, names: Sequence[str]) -> str:
    """The name of a sweep's run folder has a `=` of its own."""
    known = (alias for name in names for alias in aliases(name))
    return next((each for each in known if assignment.startswith(f"{each}:")), row_of(assignment))


def aliases(name: str) -> list[str]:
    return [alias for alias in (name, Path(name).name, Path(name).stem) if alias]


def _is_config(name: str) -> bool:
    return name in preset_names("system") or Path(name).suffix in (".yaml", ".yml")


def _is_outputs(name: str) -> bool:
    return not _is_config(name) and Path(name).expanduser().is_file()


def _is_published(name: str) -> bool:
    """A file or a model of the user's keeps its name. A folder of something else does not."""
    path = Path(name)
    is_own = path.is_file() or any(path.glob("*config.*"))
    return name.lower() in PUBLISHED and not is_own


def _entry(name: str, overrides: Sequence[str]) -> Entry:
    path = Path(name).expanduser()
    if _is_outputs(name):
        return Entry(path.stem, file=path)
    if _is_published(name):
        return Entry(name, published=PUBLISHED[name.lower()])
    if not _is_config(name) and not path.exists() and (path.suffix or len(path.parts) > 1):
        raise UsageError(f"{name}: no such file or folder")
    if not (_is_config(name) or path.exists()) and get_close_matches(
        name.lower(), PUBLISHED, 1, 0.75
    ):
        raise unknown_name("system", name, [*PUBLISHED, *preset_names("system")])
    with naming(name):
        config = system_config(name, overrides)
    if name == BASELINE and config.glossary:
        return Entry(f"{BASELINE} with a glossary", config)
    if _is_config(name):
        return Entry(path.stem, config)
    is_open = not any(each.startswith(_NET_KEYS) for each in overrides)
    run = path if (path / "run.json").is_file() else None
    return Entry(path.resolve().name, config, run=run, net_is_open=is_open)


def check(entries: Sequence[Entry], sets: Sequence[TestSet], reader: Reader) -> None:
    """Refuse a file of the wrong length, then a system that cannot run, before anything runs."""
    for entry, data in product(entries, sets):
        entry.given_outputs(data, reader)
    for entry in entries:
        if entry.system:
            with naming(f"{entry.origin}, {entry.name}" if entry.origin else entry.name):
                check_system(entry.system)
        if entry.run:
            run_log(entry.run)


def outputs_of(
    entry: Entry, whole: TestSet, chosen: Sequence[int], cache: Path, reader: Reader
) -> Outputs:
    """For the sources at the `chosen` places."""
    if (texts := entry.given_outputs(whole, reader)) is not None:
        return Outputs([texts[at] for at in chosen])
    system, sources = entry.system, [whole.sources[at] for at in chosen]
    if system is None or (isinstance(system, IdentitySystem) and not system.glossary):
        return Outputs(sources)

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
    rows = remembered(path, [(source,) for source in sources], load)
    cost = {key: sum(row[key] for row in rows) / len(rows) for key in ("seconds", "reward_calls")}
    if (training := training_seconds(system)) is not None:
        cost["training_seconds"] = training
    return Outputs([row["text"] for row in rows], [row["path"] for row in rows], cost, signature)


def seed_groups(entries: Sequence[Entry]) -> list[tuple[str, dict[int, str]]]:
    """Runs that were trained, and are used, alike but for the seed: a name, and theirs by seed."""
    groups: dict[tuple[str, str], tuple[str, dict[int, str]]] = {}
    for entry in entries:
        if entry.run and entry.system:
            recipe = saved_recipe(entry.run)
            used = entry.system.model_dump_json(exclude={"model"})
            alike = (recipe.model_dump_json(exclude={"seed"}), used)
            _, runs = groups.setdefault(alike, (entry.group or entry.name, {}))
            runs.setdefault(recipe.seed, entry.name)
    return [(name, runs) for name, runs in groups.values() if len(runs) > 1]


def file_name(name: str) -> str:
    return re.sub(r"[^\w.=+-]+", "_", name).strip("._") or "row"
