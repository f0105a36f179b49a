"""`grs-rl simplify` on lines or a table's column, which are streamed."""

import os
import stat
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice, tee

from tqdm import tqdm

from grs_rl.cli.simplifying import Remarks, copies, graded, output_of, renderer, sentence_simplifier
from grs_rl.cluster import CHUNK, chunks, is_main, map_chunks, world_size
from grs_rl.config.systems import System
from grs_rl.data.tables import TextFile
from grs_rl.documents.plain_text import Line, Prose, alone, in_context
from grs_rl.errors import UsageError
from grs_rl.jobs.arrivals import bursts
from grs_rl.jobs.records import Record, table_records
from grs_rl.storage.files import digest_of, iter_lines
from grs_rl.systems.assembly import system_key
from grs_rl.systems.result import Result, identity

_Text = tuple[Record, Sequence[Line]]


def simplify_lines(arguments: Namespace, config: System) -> None:
    # A first pass costs little, finds any fault in the file, and gives the bar its length.
    rereadable = bool(arguments.text or (arguments.input and arguments.input.is_file()))
    total = sum(1 for _ in _records(arguments)) if rereadable else None
    live = _is_live(arguments)

    with output_of(arguments, _job(arguments, config)) as output:
        simplify = _simplifier(arguments, config)
        remarks = Remarks(arguments, "line", output.skipped)

        def work(chunk: list[_Text]) -> list[Result]:
            return graded(arguments, simplify([lines for _, lines in chunk]))

        records, done = _records(arguments), output.records
        runs = (_texts(arguments, config, run) for run in (bursts(records) if live else [records]))
        pending = (chunk for run in runs for chunk in chunks(islice(run, done, None), _length))
        short = total is not None and total < CHUNK
        quiet = True if short or (live and os.isatty(1)) or not is_main() else None
        with tqdm(total=total, initial=output.records, unit=" lines", disable=quiet) as bar:
            for chunk, results in map_chunks(work, pending):
                remarks.add(results, (all(line.heading for line in lines) for _, lines in chunk))
                output.write([r.render(each) for (r, _), each in zip(chunk, results, strict=True)])
                bar.update(len(chunk))
    remarks.finish()


def _texts(arguments: Namespace, config: System, records: Iterable[Record]) -> Iterator[_Text]:
    """A file's lines are read beside their neighbours, and cells and typed texts alone."""
    if copies(config) and not arguments.grade:
        return ((record, [Line(record.text)]) for record in records)
    if arguments.text or arguments.column or arguments.no_split:
        return ((record, alone(record.text, bool(arguments.column))) for record in records)
    own, ahead = tee(records)
    return zip(own, ([line] for line in in_context(record.text for record in ahead)), strict=True)


def _length(text: _Text) -> int:
    return len(text[0].text)


def _is_live(arguments: Namespace) -> bool:
    """Whether someone may wait for an answer before they send more."""
    if arguments.text or arguments.column or world_size() > 1:
        return False
    if arguments.output and (arguments.output.is_file() or not arguments.output.exists()):
        return False
    return not stat.S_ISREG((arguments.input.stat() if arguments.input else os.fstat(0)).st_mode)


def _records(arguments: Namespace) -> Iterator[Record]:
    encoding = arguments.encoding or "utf-8"
    if arguments.column:
        file = TextFile(arguments.input, encoding)
        if arguments.format != "diff":
            return table_records(file, arguments.column, arguments.format == "jsonl")
        lines: Iterable[str] = (r.text for r in table_records(file, arguments.column, as_json=True))
    elif not arguments.input or _is_live(arguments):
        lines = arguments.text or iter_lines(arguments.input, encoding)
    else:
        file = TextFile(arguments.input, encoding)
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


def _simplifier(
    arguments: Namespace, config: System
) -> Callable[[Sequence[Sequence[Line]]], list[Result]]:
    if copies(config):
        return lambda texts: identity(["".join(line.text for line in lines) for lines in texts])
    return Prose(sentence_simplifier(arguments, config), split=not arguments.no_split).of_lines
