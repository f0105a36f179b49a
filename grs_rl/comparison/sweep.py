"""The systems, or the training runs, that a key's values stand for."""

import gc
import hashlib
import logging
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from grs_rl.cluster import world_size
from grs_rl.comparison.checks import check_recipe, naming
from grs_rl.comparison.entries import Entry, aliases, file_name, row_of
from grs_rl.comparison.plots import Swept
from grs_rl.config.loading import Group, preset_names, read_tree, unknown_name
from grs_rl.config.recipes import AnyRecipe, recipe_config
from grs_rl.errors import UsageError
from grs_rl.storage.files import digest_of, read_text, write_atomically
from grs_rl.storage.stored import read_log
from grs_rl.systems.assembly import system_config

logger = logging.getLogger(__name__)

_SYSTEM_KINDS = ("identity", "model", "search")
_FOLDER_LETTERS = 80


@dataclass(frozen=True)
class Run:
    label: str
    recipe: AnyRecipe
    folder: Path

    @property
    def begun(self) -> bool:
        return (self.folder / "run.json").is_file() or (self.folder / "rewrites").is_dir()

    @property
    def receipt(self) -> Path:
        """Holds the recipe that was trained to its end, which then need not be loaded again."""
        return self.folder / "finished.json"

    @property
    def finished(self) -> bool:
        return self.receipt.is_file() and read_text(self.receipt) == self.recipe.model_dump_json()


def is_recipe(name: str, asked_to_train: bool) -> bool:
    """A name that could be either is a system, unless training was asked for."""
    if Path(name).expanduser().is_dir() and name.lower() not in preset_names("recipe"):
        return False
    as_system, as_recipe = _kind("system", name), _kind("recipe", name)
    if as_system in _SYSTEM_KINDS and not asked_to_train:
        return False
    if not (as_system or as_recipe or Path(name).suffix or Path(name).expanduser().is_file()):
        known = sorted({*preset_names("system"), *preset_names("recipe")})
        raise unknown_name("system or recipe", name, known)
    if as_recipe in _SYSTEM_KINDS or (as_system in _SYSTEM_KINDS and not as_recipe):
        return False
    return bool(as_recipe) or asked_to_train


def _kind(group: Group, name: str) -> object:
    try:
        return read_tree(group, name).get("kind")
    except UsageError:  # It is raised again when the config is read in earnest.
        return None


def systems(name: str, swept: Swept, overrides: Sequence[str]) -> list[Entry]:
    with naming(name):
        shared = _for_every_row(name, overrides)
        return [
            Entry(label, system_config(name, [*shared, f"{swept.key}={value}"]), origin=name)
            for label, value in zip(swept.labels, swept.values, strict=True)
        ]


def planned_runs(
    name: str, swept: Swept, seeds: int, overrides: Sequence[str], out: Path
) -> list[Run]:
    """Seed by seed, so that a sweep that is stopped early has tried every value."""
    if swept.key == "seed":
        raise UsageError("seeds are not values: give --seeds N, and --set seed=FIRST")
    with naming(name):
        shared = _for_every_row(name, overrides)
    recipes: dict[str, AnyRecipe] = {}
    for label, value in zip(swept.labels, swept.values, strict=True):
        with naming(f"{name}, {label}"):
            recipe = recipe_config(name, [*shared, f"{swept.key}={value}"], None)
            if twin := next((other for other in recipes if recipes[other] == recipe), None):
                raise UsageError(f"it is the same recipe as {twin}")
        recipes[label] = recipe
    return [
        Run(label, recipe.model_copy(update={"seed": seed}), out / f"{_folder(label)}-seed-{seed}")
        for number in range(seeds)
        for label, recipe in recipes.items()
        for seed in [recipe.seed + number]
    ]


def _for_every_row(name: str, overrides: Sequence[str]) -> list[str]:
    for row in map(row_of, overrides):
        if row and row not in aliases(name):
            raise UsageError(f"unknown row '{row}'; a sweep's --set is for all its rows")
    return [each.removeprefix(f"{row_of(each)}:") for each in overrides]


def _folder(label: str) -> str:
    """It depends on no other value, so that values can be added and reordered."""
    safe = file_name(label).lower()[:_FOLDER_LETTERS]
    return safe if safe == label else f"{safe}-{hashlib.sha256(label.encode()).hexdigest()[:6]}"


def check_runs(name: str, runs: Sequence[Run]) -> None:
    """Every value can be trained, and what an earlier sweep left can be gone on with."""
    if world_size() > 1:
        raise UsageError("a sweep trains on one process; launch each `grs-rl train` yourself")
    for label, recipe in {run.label: run.recipe for run in runs}.items():
        with naming(f"{name}, {label}"):
            check_recipe(recipe)
    for run in runs:
        _check_folder(run)


def _check_folder(run: Run) -> None:
    from grs_rl.datasets.origins import own_files
    from grs_rl.training.run_folder import RunFolder

    folder, log = RunFolder(run.folder), run.folder / "metrics.jsonl"
    folder.check(run.recipe, resume=run.begun)
    files = sorted(map(digest_of, own_files(run.recipe.data)))
    if folder.facts.get("own files", files) != files:
        raise UsageError(f"cannot resume {run.folder}: its training data has changed")
    done = max((line["step"] for line in read_log(log)), default=0) if log.is_file() else 0
    if run.recipe.steps and done > run.recipe.steps:
        raise UsageError(
            f"{run.folder} has done {done} steps, not {run.recipe.steps}; "
            f"give --steps {done}, or choose another --out"
        )


def train(runs: Sequence[Run]) -> None:
    for number, run in enumerate(runs, start=1):
        state = "is done" if run.finished else "goes on" if run.begun else "begins"
        logger.info("run %d of %d %s: %s", number, len(runs), state, run.folder)
        if not run.finished:
            _train(run)


def _train(run: Run) -> None:
    from grs_rl.training.launch import run_recipe

    run.receipt.unlink(missing_ok=True)
    try:
        with naming(run.folder.name):
            run_recipe(run.recipe, run.folder, resume=run.begun, trust_code=False)
    except KeyboardInterrupt:
        logger.info("a sweep needs no --resume: run the same command again")
        raise
    write_atomically(run.receipt, run.recipe.model_dump_json())
    gc.collect()  # A model is full of cycles, and would keep its memory during the next run.


def trained_systems(runs: Sequence[Run], swept: Swept) -> list[Entry]:
    """As `compare` would take the run folders, with no net, on the device that trained them."""
    alone = len(runs) == len(swept.values)
    return [
        Entry(
            run.label if alone else f"{run.label}, seed {run.recipe.seed}",
            system_config(
                run.folder.resolve(), [f"device={run.recipe.device}", "safety_net=false"]
            ),
            run=run.folder,
            group=run.label,
        )
        for run in sorted(runs, key=lambda run: swept.labels.index(run.label))
    ]
