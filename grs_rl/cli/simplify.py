"""`grs-rl simplify`"""

from argparse import Namespace
from pathlib import Path

from grs_rl.cli.simplify_document import simplify_document
from grs_rl.cli.simplify_lines import simplify_lines
from grs_rl.cli.systems import chosen_system
from grs_rl.cluster import world_size
from grs_rl.config.systems import ModelSystem
from grs_rl.data.glossary import glossary_path
from grs_rl.data.tables import named_as_table
from grs_rl.documents.formats import is_document, is_unparsed, is_word
from grs_rl.errors import UsageError


def run(arguments: Namespace) -> None:
    _check_input(arguments)
    config = chosen_system(arguments)
    _check_glossary(config.glossary, arguments.output)
    alternatives = isinstance(config, ModelSystem) and config.alternatives > 0
    if alternatives and arguments.format not in (None, "jsonl"):
        raise UsageError("alternatives need --format jsonl")
    arguments.format = arguments.format or ("jsonl" if alternatives else "text")
    _check_word(arguments)
    path = arguments.input
    is_table = path and arguments.column and is_unparsed(path)  # JSONL is often named .json.
    whole = arguments.unwrap or (path and is_document(path) and not is_table)
    if whole and arguments.column:
        raise UsageError("--column is for a CSV, TSV or JSONL file, without --unwrap")
    (simplify_document if whole else simplify_lines)(arguments, config)


def _check_input(arguments: Namespace) -> None:
    path = arguments.input
    if arguments.text and path:
        raise UsageError("give either TEXT or --input, not both")
    if path and (path.is_dir() or not path.exists()):
        raise UsageError(f"{path}: {'is a folder' if path.is_dir() else 'no such file'}")
    if arguments.column and not path:
        raise UsageError("--column needs a table in a file: give --input FILE")
    if arguments.unwrap and path and named_as_table(path):
        raise UsageError(f"{path} is a table, and --unwrap is for plain text")
    if world_size() > 1 and not (arguments.text or path):
        raise UsageError("several processes cannot share standard input: give --input")


def _check_glossary(name: str | None, target: Path | None) -> None:
    path = glossary_path(name) if name else None
    if path and target and path.is_file() and target.is_file() and path.samefile(target):
        raise UsageError(f"writing {target} would destroy the glossary; choose another --output")


def _check_word(arguments: Namespace) -> None:
    """A file must be what its name says, or Word will not open it."""
    source, target = arguments.input, arguments.output
    gives_word = source and is_word(source) and arguments.format == "text"
    if arguments.track_changes and not gives_word:
        raise UsageError("--track-changes is for a Word file, without --format")
    if gives_word and not (target and target.suffix.lower() in (source.suffix.lower(), "")):
        raise UsageError(
            f"a Word file comes back as one: give -o NAME{source.suffix}, or --format diff"
        )
    if target and is_word(target) and not gives_word:
        raise UsageError(f"{target}: only a Word file, without --format, comes back as one")
