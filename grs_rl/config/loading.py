"""Turn a preset name or a YAML file, plus `key.path=value` overrides, into a typed config."""

import difflib
import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, TypeVar, get_args

import yaml
from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError

from grs_rl.config import migration
from grs_rl.errors import UsageError
from grs_rl.storage.files import read_text

Group = Literal["system", "reward", "recipe"]
Tree = dict[str, Any]
T = TypeVar("T")

_PACKAGE = Path(__file__).parents[1]
# A wheel holds the presets inside the package; a checkout holds them beside it.
PRESETS = _PACKAGE / "configs" if (_PACKAGE / "configs").is_dir() else _PACKAGE.parent / "configs"


class Section(BaseModel):
    """A part of a config: immutable, and closed to unknown keys."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", allow_inf_nan=False, coerce_numbers_to_str=True
    )


def preset_names(group: Group) -> list[str]:
    return sorted(path.stem for path in (PRESETS / f"{group}s").glob("*.yaml"))


def unknown_name(what: str, name: str, known: Iterable[str]) -> UsageError:
    names = list(known)
    nearest = difflib.get_close_matches(name.lower(), names, n=1)
    hint = f"did you mean '{nearest[0]}'? " if nearest else ""
    return UsageError(f"unknown {what} '{name}'; {hint}Choose from: {', '.join(names)}")


def read_tree(
    group: Group, name: str | Path, preset: Tree | None = None, warn: bool = True
) -> Tree:
    """The settings of a preset or file, laid over those of the one that it `extends`.

    `preset` takes the place of whichever preset that leads to.
    """
    tree, changes = migration.migrated(
        _read(group, name, (), preset), lambda: _read("reward", "judged", ())["experts"]
    )
    for change in changes if warn else ():
        migration.warn_once(_locate(group, str(name), ()), change)
    return tree


def _read(
    group: Group, name: str | Path, children: Sequence[Path], preset: Tree | None = None
) -> Tree:
    path = _locate(group, str(name), children)
    if preset and path.is_relative_to(PRESETS) and not str(name).endswith((".yaml", ".yml")):
        return preset
    if path in children:
        raise UsageError(f"{path} extends itself")
    tree = _parse_yaml(read_text(path), str(path))
    if not isinstance(tree, dict):
        raise UsageError(f"{path} should hold 'key: value' lines")
    lineage, parent = [*children, path], tree.pop("extends", None)
    return _apply(_read(group, parent, lineage, preset) if parent else {}, tree, lineage)


def assignments(overrides: Mapping[str, Any] | Sequence[str]) -> Sequence[str]:
    """`{"key.path": value}` as `["key.path=value"]`. Such a list stays as it is."""
    if not isinstance(overrides, Mapping):
        return overrides
    return [f"{k}={json.dumps(v, default=str, ensure_ascii=False)}" for k, v in overrides.items()]


def override(tree: Tree, changes: Iterable[str]) -> Tree:
    """Apply `key.path=value` assignments in order. Values are YAML; `null` removes a key."""
    for assignment in changes:
        key, equals, text = assignment.partition("=")
        if not (key.strip() and equals):
            raise UsageError(f"--set takes key.path=value, not '{assignment}'")
        value = _parse_yaml(text, f"--set {key}")
        for part in reversed(key.strip().split(".")):
            value = {part: value}
        tree = _apply(tree, value, ())
    return tree


def validate(schema: type[T] | Any, tree: Tree) -> T:
    try:
        config: T = TypeAdapter(schema).validate_python(tree)
    except ValidationError as error:
        raise UsageError(_describe(error, schema, tree)) from None
    return config


def _locate(group: Group, name: str, children: Sequence[Path]) -> Path:
    if name.lower() in preset_names(group):
        return PRESETS / f"{group}s" / f"{name.lower()}.yaml"
    folder = children[-1].parent if children else Path()
    for path in (folder / Path(name).expanduser(), Path(name)):
        if path.is_file():
            return path.resolve()
    if name.endswith((".yaml", ".yml")):
        raise UsageError(f"{name}: no such file")
    if (successor := migration.successor(name)) in preset_names(group):
        if not children:
            raise UsageError(migration.about_name(name))
        migration.warn_once(children[-1], str(migration.about_name(name)))
        return _locate(group, str(successor), ())
    raise unknown_name(group, name, preset_names(group))


def _parse_yaml(text: str, origin: str) -> Any:
    try:
        return yaml.safe_load(text)
    except yaml.YAMLError as error:
        raise UsageError(f"{origin} is not valid YAML: {' '.join(str(error).split())}") from None


def _apply(base: Tree, changes: Tree, lineage: Sequence[Path]) -> Tree:
    """Merge, except that a reward given by name, `extends` or `function` replaces the old one."""
    reward = changes.get("reward")
    reward = {"extends": reward} if isinstance(reward, str) else reward
    if isinstance(reward, dict) and reward.get("function") and "extends" not in reward:
        base = base | {"reward": {}}
    if not (isinstance(reward, dict) and "extends" in reward):
        return _merge(base, changes)
    named = {"reward": _read("reward", reward["extends"], lineage)}
    return _merge(base | named, changes | {"reward": reward | {"extends": None}})


def _merge(base: Mapping[str, Any], changes: Mapping[str, Any]) -> Tree:
    """Deep merge. `null` removes a key; a section with another `kind` replaces the old."""
    merged = dict(base)
    for key, value in changes.items():
        old = merged.get(key)
        if value is None:
            merged.pop(key if key in merged else migration.RENAMED_KEYS.get(key, key), None)
        elif isinstance(value, dict):
            old = old if isinstance(old, dict) else {}
            same_kind = value.get("kind", old.get("kind")) == old.get("kind")
            merged[key] = _merge(old if same_kind else {}, value)
        else:
            merged[key] = value
    return merged


def _describe(error: ValidationError, schema: Any, tree: Tree) -> str:
    problems = error.errors()
    problem = next((p for p in problems if p["type"] == "extra_forbidden"), problems[0])
    # In a union, the first part is the kind.
    location = problem["loc"][1:] if get_args(schema) else problem["loc"]
    path = _key_path(location, tree, missing=problem["type"] == "missing")
    if problem["type"] == "extra_forbidden":
        unknown = f"unknown key '{path}'; the nearest valid one is '{_nearest(path, schema, tree)}'"
        return migration.about_key(path, tree.get("kind")) or unknown
    if problem["type"] == "union_tag_not_found" and path.endswith("experts.faithfulness"):
        return migration.RENAMED_EXPERT
    if gone := migration.about_name(problem.get("ctx", {}).get("tag", "")):
        return gone
    return f"{path or 'config'}: {problem['msg'].removeprefix('Value error, ')}"


def _key_path(location: Sequence[int | str], tree: Any, missing: bool) -> str:
    """Pydantic's location without the union tags that it mixes in."""
    parts = []
    for index, part in enumerate(location):
        last = index == len(location) - 1
        if (
            isinstance(tree, dict)
            and part in tree
            and (last or isinstance(tree[part], dict | list))
        ):
            tree = tree[part]
            parts.append(str(part))
        elif last and missing:
            parts.append(str(part))
    return ".".join(parts)


def _nearest(path: str, schema: Any, tree: Tree) -> str:
    def likeness(key: str) -> float:
        pairs = ((path, key), (path.rpartition(".")[2], key.rpartition(".")[2]))
        return sum(difflib.SequenceMatcher(None, a, b).ratio() for a, b in pairs)

    return max(_valid_keys(schema, tree), key=likeness)


def _valid_keys(annotation: Any, tree: Any) -> Iterable[str]:
    """Every dotted key that `annotation` allows, given the kinds and names that `tree` chose."""
    tree = tree if isinstance(tree, dict) else {}
    if isinstance(annotation, type) and issubclass(annotation, Section):
        fields = {name: field.annotation for name, field in annotation.model_fields.items()}
        if "kind" in fields and tree.get("kind") not in get_args(fields["kind"]):
            return
    elif getattr(annotation, "__origin__", None) is dict:
        fields = dict.fromkeys(tree, get_args(annotation)[1])
    else:
        for member in get_args(annotation):
            yield from _valid_keys(member, tree)
        return
    for name, inner in fields.items():
        yield name
        yield from (f"{name}.{key}" for key in _valid_keys(inner, tree.get(name)))
