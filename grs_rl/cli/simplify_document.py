"""`grs-rl simplify` on a document, which is read whole."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from functools import partial

from tqdm import tqdm

from grs_rl.cli.simplifying import Remarks, graded, output_of, renderer, sentence_simplifier
from grs_rl.cli.terminal import emit, emit_exactly
from grs_rl.cluster import CHUNK, chunks, is_main, map_chunks
from grs_rl.config.systems import System
from grs_rl.documents.document import Document
from grs_rl.documents.formats import open_document, read_document
from grs_rl.systems.result import Result, Simplifier


def simplify_document(arguments: Namespace, config: System) -> None:
    with output_of(arguments) as output:
        remarks = Remarks(arguments, "paragraph", output.skipped)
        document = _document(arguments)
        simplify = partial(_in_chunks, sentence_simplifier(arguments, config))
        results = graded(arguments, document.simplify(simplify, split=not arguments.no_split))
        if arguments.format != "text":
            output.write(list(map(renderer(arguments), results)))
        elif is_main():
            data = document.save([result.edits for result in results], arguments.track_changes)
            if arguments.output:
                output.write_whole(data)
            elif sys.stdout.isatty() or arguments.text:
                emit(data.decode(document.encoding, "replace").replace("\r\n", "\n"))
            else:
                emit_exactly(data)
    remarks.add(results, document.headings)
    remarks.finish()


def _document(arguments: Namespace) -> Document:
    if arguments.text:
        typed = "\n".join([*arguments.text, ""]).encode(errors="replace")
        return open_document("TEXT", typed, unwrap=arguments.unwrap)
    return read_document(arguments.input, encoding=arguments.encoding, unwrap=arguments.unwrap)


def _in_chunks(simplify: Simplifier, sentences: Sequence[str]) -> list[Result]:
    results: list[Result] = []
    quiet = True if not is_main() or len(sentences) < CHUNK else None
    with tqdm(total=len(sentences), unit=" sentences", disable=quiet) as bar:
        for _, done in map_chunks(simplify, chunks(sentences, len)):
            results += done
            bar.update(len(done))
    return results
