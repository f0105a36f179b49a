"""What `grs-rl simplify` does alike for lines and for documents."""

import logging
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from grs_rl.cli.diff import diff_line
from grs_rl.cli.terminal import emit, emit_exactly, printable, shows_colour
from grs_rl.cli.trace import trace_lines, traced
from grs_rl.cluster import is_main
from grs_rl.config.systems import IdentitySystem, SearchSystem, System
from grs_rl.documents.grading import down_to, summary
from grs_rl.jobs.output import STANDARD_INPUT, Output
from grs_rl.jobs.records import json_line, text_line
from grs_rl.systems.assembly import build_system
from grs_rl.systems.result import Result, Simplifier

logger = logging.getLogger(__name__)


def copies(config: System) -> bool:
    return isinstance(config, IdentitySystem) and not config.glossary


def sentence_simplifier(arguments: Namespace, config: System) -> Simplifier:
    system = build_system(config)
    needs_path = arguments.trace and not isinstance(config, SearchSystem | IdentitySystem)
    return traced(system) if needs_path else system


def renderer(arguments: Namespace) -> Callable[[Result], str]:
    if arguments.format == "diff":
        return partial(diff_line, colour=not arguments.output and shows_colour())
    return partial(json_line, trace=arguments.trace) if arguments.format == "jsonl" else text_line


def output_of(arguments: Namespace, identity: str | None = None) -> Output:
    write = emit_exactly if arguments.format == "diff" else emit
    source = None if arguments.text else arguments.input or STANDARD_INPUT
    return Output(arguments.output, source, write, identity)


def graded(arguments: Namespace, results: list[Result]) -> list[Result]:
    return down_to(arguments.grade, results) if arguments.grade else results


class Remarks:
    """What goes to standard error: traces as results come, and the rest at the end."""

    def __init__(self, arguments: Namespace, unit: str, skipped: Counter[str]) -> None:
        """`skipped` counts on from where an interrupted job stopped."""
        self._traces = arguments.trace and arguments.format != "jsonl" and is_main()
        self._grade, self._unit = arguments.grade, unit
        self._skipped = skipped
        self._texts: list[str] = []

    def add(self, results: Sequence[Result], headings: Iterable[bool]) -> None:
        self._skipped.update(result.skipped for result in results if result.skipped)
        if self._grade:
            self._texts += [r.text for r, skip in zip(results, headings, strict=True) if not skip]
        if self._traces:
            sys.stderr.writelines(printable(trace_lines(r)) for r in results if r.source.strip())

    def finish(self) -> None:
        if total := self._skipped.total():
            counts: Counter[str] = Counter()
            for joined, count in self._skipped.items():
                counts.update(dict.fromkeys(joined.split("; "), count))
            reasons = "; ".join(f"{reason} ({count})" for reason, count in counts.items())
            logger.warning("%d %s(s) had a sentence left unchanged: %s", total, self._unit, reasons)
        if self._grade:
            logger.info("%s", summary(self._grade, self._texts))
