"""Users' own callables, named as `module:function` or `path/to/file.py:function`."""

import importlib
import math
import runpy
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from grs_rl.errors import UsageError, first_line
from rewards.score import Score, check_pairs

_TEXT_LISTS = TypeAdapter(list[list[str]])
_IN_PYTHON = "<python>"

GIVEN: dict[str, Callable[..., Any]] = {}
"""Callables that a program has handed over, by the names that stand for them in a config."""


def name_given(function: Callable[..., Any]) -> str:
    name = f"{_IN_PYTHON}:{getattr(function, '__name__', type(function).__name__)}"
    GIVEN[name] = function
    return name


def is_given(name: str) -> bool:
    return name.startswith(f"{_IN_PYTHON}:")


def source_file(name: str) -> Path | None:
    """The named file. One in the working directory wins over an installed module."""
    module = name.rpartition(":")[0]
    path = Path(module if module.endswith(".py") else module.replace(".", "/") + ".py").expanduser()
    return path if module and path.is_file() else None


def import_function(name: str) -> Callable[..., Any]:
    if name in GIVEN:
        return GIVEN[name]
    module, _, attribute = name.rpartition(":")
    if is_given(name):
        raise UsageError(f"'{attribute}' was given in Python, so pass it again: train(reward=...)")
    if not module:
        raise UsageError(f"name a function as module:function or file.py:function, not '{name}'")
    path = source_file(name)
    if path is None and module.endswith(".py"):
        raise UsageError(f"{module}: no such file")
    try:
        found = runpy.run_path(str(path)) if path else vars(importlib.import_module(module))
    except (ImportError, SyntaxError) as error:
        raise UsageError(f"cannot import '{name}': {first_line(error)}") from None
    except SystemExit:
        raise UsageError(f"cannot import '{name}': it tried to end the program") from None
    if not callable(found.get(attribute)):
        raise UsageError(f"{module} has no function '{attribute}'")
    function: Callable[..., Any] = found[attribute]
    return function


def _call(name: str, function: Callable[..., Any], *texts: Sequence[str]) -> Any:
    try:
        return function(*map(list, texts))
    except SystemExit:  # Its status may be 0, with no work done.
        raise UsageError(f"{name} tried to end the program") from None


def text_lists(name: str) -> Callable[[Sequence[str]], list[list[str]]]:
    """An operation or a detector: `function(sentences)` gives a list of texts for each."""
    function = import_function(name)

    def checked(sentences: Sequence[str]) -> list[list[str]]:
        returned = _call(name, function, sentences)
        with suppress(ValidationError):
            if len(found := _TEXT_LISTS.validate_python(returned)) == len(sentences):
                return found
        raise UsageError(f"{name} must return one list of texts for each sentence")

    return checked


@dataclass(frozen=True)
class FunctionReward:
    """`function(sources, candidates)` gives a number, or a `Score`, for each pair."""

    name: str
    function: Callable[..., Any]
    signature: str = ""

    def __call__(self, sources: Sequence[str], candidates: Sequence[str]) -> list[Score]:
        check_pairs(sources, candidates)
        if not candidates:
            return []
        returned = _call(self.name, self.function, sources, candidates)
        try:
            scores = [v if isinstance(v, Score) else Score(float(v)) for v in returned]
            parts = [{name: float(part) for name, part in s.parts.items()} for s in scores]
        except (TypeError, ValueError, OverflowError):
            scores = []
        if len(scores) != len(candidates) or not all(math.isfinite(s.total) for s in scores):
            raise UsageError(f"{self.name} must return one finite number for each candidate")
        return [
            Score(float(s.total), own, self.signature) for s, own in zip(scores, parts, strict=True)
        ]

    def totals(self, sources: Sequence[str], candidates: Sequence[str]) -> list[float]:
        return [score.total for score in self(sources, candidates)]
