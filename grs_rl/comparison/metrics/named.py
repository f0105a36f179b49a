"""From a metric's name, or a user's function, to a score for each sentence."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from grs_rl.comparison.checks import naming
from grs_rl.comparison.measures import is_column
from grs_rl.config.hardware import Hardware
from grs_rl.config.loading import unknown_name
from grs_rl.data.benchmarks import TestSet
from grs_rl.errors import UsageError
from grs_rl.scoring.functions import FunctionReward, import_function
from grs_rl.storage.memo import Compute, Key, remembered

Function = Callable[[list[str], list[str], list[list[str]]], Sequence[float]]
"""Of sources, outputs, and each sentence's references. It gives a number for each output."""

_BERTSCORE_MODEL, _BERTSCORE_LAYERS = "FacebookAI/roberta-large", 24
_TRIED_ON = 2


@dataclass(frozen=True)
class Metric:
    columns: Sequence[str]
    """The first is its name, and is tested."""
    compute: Compute
    """Of cases, each a source, an output and its references."""
    signature: str = ""
    lower_is_better: bool = False

    def __call__(self, data: TestSet, outputs: Sequence[str]) -> dict[str, list[float]]:
        cases = zip(data.sources, outputs, *data.references, strict=True)
        rows = self.compute([(a, b, *filter(str.strip, own)) for a, b, *own in cases])
        return {column: [row[column] for row in rows] for column in self.columns}


def find_metrics(
    given: Sequence[str | Function] | Mapping[str, Function],
    sets: Sequence[TestSet],
    folder: Path | None,
) -> list[Metric]:
    """Models are fetched and functions tried, so that a mistake shows before any long work."""
    named = given.items() if isinstance(given, Mapping) else [(_name(g), g) for g in given]
    found: dict[str, Metric] = {}
    for name, each in named:
        if name in found:
            raise UsageError(f"two metrics are called '{name}'; rename one")
        if isinstance(each, str) and _kind(each) in _MODELS:
            if not all(data.references for data in sets):
                raise UsageError(f"{name} needs references: give --refs or --test-set")
            found[name] = _from_model(name, each.partition("=")[2] or None, folder)
        else:
            found[name] = _from_function(name, each)
            trial = sets[0].head(_TRIED_ON)
            found[name](trial, trial.sources)
    return list(found.values())


def _kind(given: str) -> str:
    return given.partition("=")[0].lower()


def _name(given: str | Function) -> str:
    if not isinstance(given, str):
        return str(getattr(given, "__name__", type(given).__name__)).strip("<>")
    if _kind(given) in _MODELS:
        return _kind(given)
    if ":" not in given:
        raise unknown_name("metric", given, [*_MODELS, "file.py:function"])
    return given.rpartition(":")[2]


def _from_function(name: str, given: str | Function) -> Metric:
    if is_column(name):
        raise UsageError(f"'{name}' is the name of another column; rename your metric")
    function = import_function(given) if isinstance(given, str) else given
    try:
        with suppress(ValueError):  # Compiled functions have no signature.
            inspect.signature(function).bind([], [], [])
    except TypeError:
        raise UsageError(f"the metric {name} must take sources, outputs and references") from None

    def compute(cases: list[Key]) -> list[dict[str, float]]:
        references = [list(case[2:]) for case in cases]
        checked = FunctionReward(f"the metric {name}", lambda a, b: function(a, b, references))
        values = checked.totals([case[0] for case in cases], [case[1] for case in cases])
        return [{name: value} for value in values]

    return Metric([name], compute, lower_is_better=getattr(function, "lower_is_better", False))


Loader = tuple[Callable[[Any], Compute], str]
"""What loads a model on a runtime, and its signature."""


def _bertscore(folder: str | None) -> Loader:
    from grs_rl.comparison.metrics.bertscore import BertScore
    from grs_rl.models.checkpoints import resolve

    checkpoint = resolve(folder or _BERTSCORE_MODEL)
    if folder and getattr(checkpoint.config, "num_hidden_layers", 0) != _BERTSCORE_LAYERS:
        raise UsageError(f"{folder} is not {_BERTSCORE_MODEL}, for which the scale is made")
    return lambda runtime: BertScore(checkpoint, runtime), f"{checkpoint.digest}-L17-rescaled"


def _lens(folder: str | None) -> Loader:
    from grs_rl.comparison.metrics.lens import Lens, LensFiles
    from grs_rl.storage.digests import remembered_digest

    files = LensFiles.find(folder)
    return lambda runtime: Lens(files, runtime), f"{remembered_digest(files.weights)[:8]}-rescaled"


_MODELS = {
    "bertscore": (_bertscore, ("bertscore", "bertscore/precision", "bertscore/recall")),
    "lens": (_lens, ("lens",)),
}


def _from_model(name: str, weights: str | None, folder: Path | None) -> Metric:
    """It is loaded at most once, and only if its scores are not in `folder`."""
    from grs_rl.models.runtime import Runtime
    from grs_rl.scoring.signature import installation

    find, columns = _MODELS[name]
    with naming(name):
        build, signature = find(weights)
    load = cache(lambda: build(Runtime.choose(Hardware(precision="fp32"))))

    def compute(cases: list[Key]) -> Sequence[Any]:
        path = folder and folder / f"scores-{name}-{signature}-{installation()}.jsonl"
        return remembered(path, cases, load) if path else load()(cases)

    return Metric(columns, compute, f"|{name}:{signature}")
