"""The Python API. Heavy libraries are imported only by the call that needs them."""

import logging
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Generic, ParamSpec, TypeVar, overload

from grs_rl.cluster import is_main
from grs_rl.config.loading import assignments, validate
from grs_rl.errors import UsageError
from grs_rl.systems.result import Simplifier
from rewards import Expert, Score

Overrides = Mapping[str, Any] | Sequence[str]
"""`{"key.path": value}`, or `["key.path=value"]` as on the command line."""


P = ParamSpec("P")
R = TypeVar("R")


class _OneCallAtATime(Generic[P, R]):
    """Tokenizers, caches and adapters that take turns all hold state, so threads queue here."""

    def __init__(self, loaded: Callable[P, R]) -> None:
        self._loaded, self._turn = loaded, threading.RLock()

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        with self._turn:
            return self._loaded(*args, **kwargs)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._loaded,)

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "_loaded"), name)


class LoadedReward(_OneCallAtATime[..., list[Score]]):
    """It also answers as TRL asks a reward function: by keyword, and for plain numbers."""

    __name__ = "simplification"

    @overload
    def __call__(self, sources: Sequence[str], candidates: Sequence[str]) -> list[Score]: ...
    @overload
    def __call__(self, *, completions: Sequence[Any], **columns: Any) -> list[float]: ...
    def __call__(self, *texts: Any, **named: Any) -> Any:
        if "completions" not in named:
            return super().__call__(*texts, **named)
        sides = (named.get("source") or named["prompts"], named["completions"])
        return [score.total for score in super().__call__(*(list(map(_said, s)) for s in sides))]


def _said(turns: str | Sequence[Mapping[str, str]]) -> str:
    """A text, or the last turn of a conversation."""
    return (turns if isinstance(turns, str) else turns[-1]["content"]).strip()


@contextmanager
def _showing_notes() -> Iterator[None]:
    """Log what the command would, unless the program has chosen a level of its own."""
    logger, handler = logging.getLogger("grs_rl"), logging.StreamHandler()
    level = logger.level
    if not level and logger.getEffectiveLevel() == logging.WARNING and is_main():
        logger.setLevel(logging.INFO)
    if not logger.hasHandlers():
        logger.addHandler(handler)
    try:
        yield
    finally:
        logger.setLevel(level)
        logger.removeHandler(handler)


def load(
    system: str | Path = "policy",
    *,
    overrides: Overrides = (),
    split_sentences: bool = True,
    headings: bool = False,
) -> Simplifier:
    """Load a system by name, config file or run folder.

    With `split_sentences` off, each text is taken as one sentence, as test sets need. With
    `headings`, the texts are a document's lines, and a short one with no full stop is left alone.
    """
    from grs_rl.documents.plain_text import Prose
    from grs_rl.systems.assembly import build_system, system_config

    simplify = build_system(system_config(system, assignments(overrides)))
    return _OneCallAtATime(Prose(simplify, split_sentences, headings))


def load_reward(
    reward: str | Path = "grs",
    *,
    overrides: Overrides = (),
    experts: Mapping[str, Expert] | None = None,
    device: str = "auto",
) -> LoadedReward:
    """Load a reward by name or config file. It runs in fp32, so that scores can be compared.

    Each of `experts` is a further factor, or takes the place of the expert of its name.
    """
    from grs_rl.config.hardware import Hardware
    from grs_rl.config.rewards import reward_config

    config = reward_config(reward, assignments(overrides))
    hardware: Hardware = validate(Hardware, {"device": device, "precision": "fp32"})

    from grs_rl.scoring.assembly import build_reward
    from grs_rl.scoring.store import ModelStore

    return LoadedReward(build_reward(config, ModelStore(hardware), callables=experts))


def train(
    recipe: str | Path,
    out: str | Path,
    *,
    reward: Expert | str | None = None,
    data: Iterable[str | Mapping[str, Any]] | None = None,
    overrides: Overrides = (),
    resume: bool = False,
    trust_code: bool = False,
) -> Path:
    """Train into the run folder `out`. Ctrl-C and SIGTERM save, then raise KeyboardInterrupt.

    `reward` is a name, or a function of sources and rewrites that gives a number for each pair.
    `data` takes the place of `--input`: sentences, or rows with the columns of the recipe's table.
    `trust_code` lets someone else's run resume although its config names a Python function.
    """
    from grs_rl.config.recipes import recipe_config
    from grs_rl.data.given import GIVEN_DATA, as_json_lines
    from grs_rl.scoring.functions import name_given

    folder, given = Path(out).expanduser(), dict[str, object]()
    if reward is not None:
        given["reward"] = {"function": name_given(reward)} if callable(reward) else reward
    if rows := None if data is None else as_json_lines(data):
        given["data.input"] = (folder / GIVEN_DATA).resolve()
    changes = [*assignments(given), *assignments(overrides)]
    config = recipe_config(recipe, changes, folder if resume else None)

    from grs_rl.training.launch import run_recipe

    with _showing_notes():
        run_recipe(config, folder, resume, trust_code, rows)
    return folder.resolve()


def evaluate(
    outputs: Sequence[str],
    test_set: str | None = None,
    *,
    sources: Sequence[str] = (),
    references: Sequence[Sequence[str]] = (),
) -> dict[str, Any]:
    """Score outputs on a named test set, or on `sources` and one list for each reference file."""
    from grs_rl.data.benchmarks import TestSet, load_test_set
    from grs_rl.evaluation.metrics import Evaluator

    if isinstance(outputs, str):
        raise TypeError("outputs are a list of texts, not one string")
    if bool(test_set) == bool(sources):
        raise UsageError("give either a test set or sources")
    data = load_test_set(test_set) if test_set else TestSet("own", sources, references)
    if len(outputs) != len(data.sources):
        raise UsageError(f"got {len(outputs)} outputs for {len(data.sources)} sources")
    evaluator = Evaluator(data)
    return {**evaluator(outputs), "signature": evaluator.signature}


def compare(
    systems: Sequence[str | Path] = (),
    out: str | Path | None = None,
    *,
    outputs: Mapping[str, Sequence[str]] | None = None,
    test_set: str | None = None,
    sources: Sequence[str] = (),
    references: Sequence[Sequence[str]] = (),
    reward: Expert | str | None = None,
    metrics: Sequence[str | Callable[..., Any]] | Mapping[str, Callable[..., Any]] = (),
    entailment: bool = False,
    faithfulness: bool = False,
    rank_by: str | None = None,
    limit: int | None = None,
    columns: Sequence[str] = (),
    overrides: Overrides = (),
) -> list[dict[str, Any]]:
    """What `grs-rl compare` does, with a record for each row. Files are kept only in `out`.

    `outputs` are further rows, by name. A metric is a name, or a function of sources, outputs and
    each sentence's references that gives a number for each output.
    """
    from tempfile import TemporaryDirectory

    from grs_rl.comparison.entries import parse_entries, with_given
    from grs_rl.comparison.request import Request
    from grs_rl.data.benchmarks import given_test_set

    if any(isinstance(each, str | Path) for each in (systems, metrics, columns)):
        raise TypeError("systems, metrics and columns are each a list")
    if not all(isinstance(each, str | Path) for each in systems) or isinstance(systems, Mapping):
        raise TypeError("systems are names and paths; give texts as outputs={'name': texts}")
    if limit is not None and limit < 1:
        raise UsageError("limit must be above 0")
    entries = parse_entries(list(map(str, systems)), assignments(overrides))
    with _showing_notes(), TemporaryDirectory() as scratch:
        request = Request(
            sets=[given_test_set(test_set, sources, references)],
            out=Path(out or scratch).expanduser(),
            reward=reward,
            entailment=entailment,
            faithfulness=faithfulness,
            metrics=metrics,
            rank_by=rank_by,
            limit=limit,
            columns=columns,
        )
        findings = request.run(with_given(entries, outputs or {}))
        return [record for found in findings for record in found.records()]
