"""`grs-rl simplify`"""

import logging
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from tqdm import tqdm

from grs_rl.cli.systems import chosen_system
from grs_rl.cli.terminal import emit, printable
from grs_rl.cli.trace import trace_lines, traced
from grs_rl.cluster import CHUNK, chunks, is_main, map_chunks, world_size
from grs_rl.config.systems import IdentitySystem, ModelSystem, SearchSystem, System
from grs_rl.data.tables import TextFile
from grs_rl.documents.plain_text import Prose
from grs_rl.errors import UsageError
from grs_rl.files import digest_of, iter_lines
from grs_rl.jobs.output import Output
from grs_rl.jobs.records import Record, line_records, table_records
from grs_rl.systems.assembly import build_system, system_key
from grs_rl.systems.result import Simplifier, identity

logger = logging.getLogger(__name__)


def run(arguments: Namespace) -> None:
    _check(arguments)
    config = chosen_system(arguments)
    alternatives = isinstance(config, ModelSystem) and config.alternatives > 0
    if alternatives and arguments.format == "text":
        raise UsageError("alternatives need --format jsonl")
    arguments.format = arguments.format or ("jsonl" if alternatives else "text")
    # A first pass costs little, finds any fault in the file, and gives the bar its length.
    rereadable = bool(arguments.text or (arguments.input and arguments.input.is_file()))
    total = sum(1 for _ in _records(arguments)) if rereadable else None
    typing = not arguments.text and not arguments.input and sys.stdin.isatty()

    skipped: Counter[str] = Counter()
    with Output(arguments.output, arguments.input, emit, _job(arguments, config)) as output:
        simplify = _simplifier(arguments, config)
        records = islice(_records(arguments), output.records, None)
        pending = chunks(records, lambda record: len(record.text), 1 if typing else CHUNK)
        quiet = True if typing or not is_main() or (total or CHUNK) < CHUNK else None
        with tqdm(total=total, initial=output.records, unit=" lines", disable=quiet) as bar:
            for chunk, results in map_chunks(lambda c: simplify([r.text for r in c]), pending):
                output.write([r.render(result) for r, result in zip(chunk, results, strict=True)])
                skipped.update(result.skipped for result in results if result.skipped)
                if arguments.trace and arguments.format == "text" and is_main():
                    sys.stderr.writelines(
                        printable(trace_lines(r)) for r in results if r.source.strip()
                    )
                bar.update(len(chunk))
    if skipped:
        reasons = "; ".join(f"{reason} ({count})" for reason, count in skipped.items())
        logger.warning("%d line(s) had a sentence left unchanged: %s", skipped.total(), reasons)


def _check(arguments: Namespace) -> None:
    path = arguments.input
    if arguments.text and path:
        raise UsageError("give either TEXT or --input, not both")
    if path and (path.is_dir() or not path.exists()):
        raise UsageError(f"{path}: {'is a folder' if path.is_dir() else 'no such file'}")
    if arguments.column and not path:
        raise UsageError("--column needs a table: give --input")
    if world_size() > 1 and not (arguments.text or path):
        raise UsageError("several processes cannot share standard input: give --input")


def _records(arguments: Namespace) -> Iterator[Record]:
    as_json = arguments.format == "jsonl"
    if not arguments.input:
        lines = arguments.text or iter_lines(None, arguments.encoding)
        return line_records(lines, as_json, arguments.trace)
    file = TextFile(arguments.input, arguments.encoding)
    if arguments.column:
        return table_records(file, arguments.column, as_json)
    if file.is_table:
        raise UsageError(f"{file.path} is a table: name the text's column with --column")
    return line_records(file.lines(), as_json, arguments.trace)


def _job(arguments: Namespace, config: System) -> str | None:
    """What must be the same for a job to continue an earlier one."""
    if not (arguments.output and arguments.input and arguments.input.is_file()):
        return None
    options = [getattr(arguments, o) for o in ("format", "trace", "no_split", "column", "encoding")]
    return repr([digest_of(arguments.input), system_key(config), *options])


def _simplifier(arguments: Namespace, config: System) -> Simplifier:
    if isinstance(config, IdentitySystem):
        return identity
    system = build_system(config)
    if arguments.trace and not isinstance(config, SearchSystem):
        system = traced(system)
    return Prose(system, split=not arguments.no_split, has_headings=not arguments.text)
