"""`grs-rl simplify` on lines or a table's column, which are streamed."""

import os
import stat
from argparse import Namespace
from collections.abc import Iterable, Iterator
from itertools import islice

from tqdm import tqdm

from grs_rl.cli.simplifying import Remarks, copies, graded, output_of, renderer, sentence_simplifier
from grs_rl.cluster import CHUNK, chunks, is_main, map_chunks, world_size
from grs_rl.config.systems import System
from grs_rl.data.tables import TextFile
from grs_rl.documents.plain_text import Prose, is_heading
from grs_rl.errors import UsageError
from grs_rl.jobs.arrivals import chunks_on_arrival
from grs_rl.jobs.records import Record, table_records
from grs_rl.storage.files import digest_of, iter_lines
from grs_rl.systems.assembly import system_key
from grs_rl.systems.result import Result, Simplifier, identity


def simplify_lines(arguments: Namespace, config: System) -> None:
    # A first pass costs little, finds any fault in the file, and gives the bar its length.
    rereadable = bool(arguments.text or (arguments.input and arguments.input.is_file()))
    total = sum(1 for _ in _records(arguments)) if rereadable else None
    live, remarks = _is_live(arguments), Remarks(arguments, "line")
    titled = not (arguments.text or arguments.no_split)

    with output_of(arguments, _job(arguments, config)) as output:
        simplify = _simplifier(arguments, config)

        def work(chunk: list[Record]) -> list[Result]:
            return graded(arguments, simplify([record.text for record in chunk]))

        records = islice(_records(arguments), output.records, None)
        pending = (chunks_on_arrival if live else chunks)(records, lambda record: len(record.text))
        short = total is not None and total < CHUNK
        quiet = True if short or (live and os.isatty(1)) or not is_main() else None
        with tqdm(total=total, initial=output.records, unit=" lines", disable=quiet) as bar:
            for chunk, results in map_chunks(work, pending):
                output.write([r.render(result) for r, result in zip(chunk, results, strict=True)])
                remarks.add(results, (titled and is_heading(r.source) for r in results))
                bar.update(len(chunk))
    remarks.finish()


def _is_live(arguments: Namespace) -> bool:
    """Whether someone may wait for an answer before they send more."""
    if arguments.text or arguments.column or world_size() > 1:
        return False
    if arguments.output and (arguments.output.is_file() or not arguments.output.exists()):
        return False
    return not stat.S_ISREG((arguments.input.stat() if arguments.input else os.fstat(0)).st_mode)


def _records(arguments: Namespace) -> Iterator[Record]:
    if arguments.column:
        file = TextFile(arguments.input, arguments.encoding)
        if arguments.format != "diff":
            return table_records(file, arguments.column, arguments.format == "jsonl")
        lines: Iterable[str] = (r.text for r in table_records(file, arguments.column, as_json=True))
    elif not arguments.input or _is_live(arguments):
        lines = arguments.text or iter_lines(arguments.input, arguments.encoding)
    else:
        file = TextFile(arguments.input, arguments.encoding)
        if file.is_table:
            raise UsageError(f"{file.path} is a table: name the text's column with --column")
        lines = file.lines()
    render = renderer(arguments)
    return (Record(line, render) for line in lines)


def _job(arguments: Namespace, config: System) -> str | None:
    """What must be the same for a job to resume. One with a grade sums up, so it cannot."""
    if arguments.grade or not (arguments.output and arguments.input and arguments.input.is_file()):
        return None
    options = [getattr(arguments, o) for o in ("format", "trace", "no_split", "column", "encoding")]
    return repr([digest_of(arguments.input), system_key(config), *options])


def _simplifier(arguments: Namespace, config: System) -> Simplifier:
    if copies(config):
        return identity
    system = sentence_simplifier(arguments, config)
    return Prose(system, split=not arguments.no_split, has_headings=not arguments.text)
