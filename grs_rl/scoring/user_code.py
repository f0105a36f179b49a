"""The files behind a user's function, found without running any of them."""

import ast
import importlib.util
import os
import sys
import sysconfig
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from types import CodeType, FunctionType, MethodType

from grs_rl.scoring.functions import import_function, is_given, source_file

_OURS = ("grs_rl", "rewards", "search")


def code_files(function: str) -> dict[str, Path]:
    """Its own file and all that this imports, libraries apart, each under a name to show."""
    module = function.rpartition(":")[0]
    if path := source_file(function):
        pending, package = [(path.name, path)], ""
    else:
        pending, package = list(_on_the_way(module, _homes(module))), module.partition(".")[0]
    found: dict[str, Path] = {}
    nearby = _nearby(path) if path and b"sys.path" in path.read_bytes() else None
    while pending:
        name, file = pending.pop()
        if file.resolve() not in found.values():
            found[str(file) if name in found else name] = file.resolve()
            pending += _imported(file, package, nearby)
    return dict(sorted(found.items()))


def code_in_memory(function: str) -> str | None:
    """What a notebook's function is made of: its code, and the notebook's values that it uses."""
    module, _, name = function.rpartition(":")
    if not is_given(function) and module != "__main__":
        return None
    value = import_function(function) if is_given(function) else vars(sys.modules[module]).get(name)
    home = (
        getattr(getattr(value, "func", value), "__module__", "") if is_given(function) else module
    )
    return repr(list(_described(value, home, set())))


def _described(value: object, home: str, seen: set[int]) -> Iterator[object]:
    """Only what is the same in another process. A dict, list or set is as often a cache."""
    within = partial(_described, home=home, seen=seen)
    if isinstance(value, str | bytes | int | float | None):
        yield value
    elif isinstance(value, tuple | frozenset):
        parts = [repr(list(within(part))) for part in value]
        yield parts if isinstance(value, tuple) else sorted(parts)
    elif isinstance(value, CodeType):
        yield from (value.co_code, value.co_names, *within(value.co_consts))
        used = getattr(sys.modules.get(home), "__dict__", {})
        yield from within(tuple(used.get(name) for name in value.co_names))
    elif isinstance(value, partial):
        yield from within((value.func, value.args, *value.keywords.items()))
    elif isinstance(value, MethodType) and value.__module__ == home:
        yield from within((value.__func__, value.__self__))
    elif getattr(value, "__module__", None) == home and id(value) not in seen:
        seen.add(id(value))
        if isinstance(value, FunctionType):
            cells = tuple(cell.cell_contents for cell in value.__closure__ or ())
            yield from within((value.__code__, value.__defaults__, cells))
        else:
            yield from within((type(value), tuple(getattr(value, "__dict__", {}).items())))


def _nearby(path: Path) -> list[Path]:
    """Where a file that extends `sys.path` may mean. Python's answer changes once it has run."""
    folder, named = path.resolve().parent, os.environ.get("PYTHONPATH", "").split(os.pathsep)
    return [*sorted(folder.glob("*/")), folder.parent, *map(Path, named)]


def _imported(path: Path, package: str, nearby: list[Path] | None) -> Iterator[tuple[str, Path]]:
    try:
        nodes = list(ast.walk(ast.parse(path.read_bytes())))
    except (SyntaxError, ValueError):  # Importing it will say so.
        return
    for node in nodes:
        if isinstance(node, ast.Import):
            modules, level = [alias.name for alias in node.names], 0
        elif isinstance(node, ast.ImportFrom):
            stem = f"{node.module}." if node.module else ""
            modules, level = [stem + alias.name for alias in node.names], node.level
        else:
            continue
        for module in modules:
            top = module.partition(".")[0]
            if level:
                yield from _on_the_way(module, path.resolve().parents[level - 1 : level])
            elif top not in _OURS:
                homes = nearby or [
                    home for home in _homes(module) if top == package or _is_own(home)
                ]
                yield from _on_the_way(module, [*homes, path.parent, Path()])


def _homes(module: str) -> list[Path]:
    """The folders from which Python would import it. A dotted name would run its package."""
    with suppress(ImportError, ValueError):
        if spec := importlib.util.find_spec(module.partition(".")[0]):
            places = spec.submodule_search_locations or [spec.origin or ""] * spec.has_location
            return [Path(place).parent for place in places]
    return []


def _is_own(home: Path) -> bool:
    installed = {"site-packages", "dist-packages"}.intersection(home.parts)
    return not (installed or home.is_relative_to(sysconfig.get_path("stdlib")))


def _on_the_way(module: str, homes: Sequence[Path]) -> Iterator[tuple[str, Path]]:
    """Importing `a.b` runs `a/__init__.py` too."""
    parts = module.split(".")
    for stem in ("/".join(parts[:count]) for count in range(1, len(parts) + 1)):
        for name in (f"{stem}.py", f"{stem}/__init__.py"):
            yield from ((name, home / name) for home in homes if (home / name).is_file())
