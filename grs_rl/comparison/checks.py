"""Find what is wrong with a config before any long work, and say whose config it is."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from grs_rl.cluster import choose_device
from grs_rl.config.hardware import Hardware
from grs_rl.config.loading import Section
from grs_rl.config.recipes import AnyRecipe, DistillRecipe, PpoRecipe
from grs_rl.config.systems import ModelSystem, System
from grs_rl.data.benchmarks import load_test_set
from grs_rl.data.glossary import read_glossary
from grs_rl.errors import UsageError
from grs_rl.systems.assembly import system_config, system_signature


@contextmanager
def naming(owner: str) -> Iterator[None]:
    """A mistake is reported as `owner`'s, unless it is about that very name."""
    try:
        yield
    except UsageError as error:
        if str(error).startswith((f"{owner}:", f"{owner} ", f"unknown system '{owner}'")):
            raise
        raise UsageError(f"{owner}: {error}") from None


def check_functions(config: Section, exclude: set[str] | None = None) -> None:
    from grs_rl.scoring.functions import import_function
    from grs_rl.scoring.signature import functions

    for name in functions(config, exclude=exclude):
        import_function(name)


def check_system(system: System) -> None:
    """Its functions, glossary and device, and last its models, which may have to be fetched."""
    idle = isinstance(system, ModelSystem) and not system.uses_reward
    check_functions(system, {"reward"} if idle else None)
    if system.glossary:
        read_glossary(system.glossary)
    if isinstance(system, Hardware) and system.device not in ("auto", "cpu"):
        choose_device(system.device)
    system_signature(system)


def check_recipe(recipe: AnyRecipe) -> None:
    from grs_rl.scoring.signature import inputs

    if recipe.data.input and not Path(recipe.data.input).is_file():
        raise UsageError(f"{recipe.data.input}: no such file")
    check_functions(recipe)
    choose_device(recipe.device)
    if isinstance(recipe, PpoRecipe) and recipe.validation.test_set:
        load_test_set(recipe.validation.test_set)
    for teacher in recipe.teachers.searches if isinstance(recipe, DistillRecipe) else ():
        with naming(teacher):
            check_system(system_config(teacher))
    inputs(recipe)
