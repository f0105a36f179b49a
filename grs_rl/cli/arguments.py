"""Every command's arguments. Nothing heavy is imported here, so `--help` is quick."""

import argparse
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import Any, NoReturn

import shtab

from grs_rl.cli.terminal import printable
from grs_rl.config.loading import preset_names


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: error: {printable(message)} (see --help)\n")

    def path(self, *flags: str, **options: Any) -> None:
        action: Any = self.add_argument(*flags, **{"type": Path, "metavar": "FILE", **options})
        action.complete = shtab.FILE


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="grs-rl", description="Make English sentences easier to read.")
    parser.add_argument("--version", action="version", version=f"grs-rl {version('grs-rl')}")
    shtab.add_argument_to(parser, "--print-completion")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    main = (_simplify, _check, _serve, _score, _train, _select, _evaluate, _compare, _sweep)
    _add_commands(commands, *main, _study, _export, _fetch, _selfcheck)
    return parser


def _add_commands(commands: Any, *adders: Callable[[_Parser], None]) -> None:
    for add in adders:
        name, summary = add.__name__.lstrip("_"), add.__doc__
        add(commands.add_parser(name, help=summary, description=summary, allow_abbrev=False))


def _simplify(parser: _Parser) -> None:
    """Simplify sentences, prose, a Markdown, HTML or Word file, or a column of a table."""
    parser.add_argument("text", nargs="*", metavar="TEXT", help="default: standard input")
    parser.path("-i", "--input", type=_file_or_stream)
    resumes = "an interrupted job resumes when it is run again"
    parser.path("-o", "--output", type=_file_or_stream, help=resumes)
    _system(parser)
    parser.add_argument("--format", choices=("text", "jsonl", "diff"), help="default: text")
    parser.add_argument("--track-changes", action="store_true", help="write Word revisions")
    parser.add_argument("--trace", action="store_true", help="show each edit and its scores")
    parser.add_argument("--no-split", action="store_true", help="take each line as one sentence")
    parser.add_argument("--unwrap", action="store_true", help="join hard-wrapped plain text")
    parser.add_argument("--best-of", type=_positive, metavar="N", help="rerank N rewrites")
    parser.add_argument("--alternatives", type=_positive, metavar="N", help="scored, as JSONL")
    parser.add_argument("--grade", type=_positive, metavar="N", help="rewrite only down to this")
    _reading(parser, column=True, encoding=None)
    _overrides(parser)


def _check(parser: _Parser) -> None:
    """Give a text's reading grade, and flag long sentences, hard words and passives."""
    parser.path("-i", "--input", type=_file_or_stream, help="default: standard input")
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--unwrap", action="store_true", help="join hard-wrapped plain text")
    _reading(parser, encoding=None)


def _serve(parser: _Parser) -> None:
    """Keep a system loaded behind a JSON API, and a page to review its edits."""
    _system(parser)
    parser.add_argument(
        "--host", default="127.0.0.1", help="default: this computer only; others need a token"
    )
    parser.add_argument("--port", type=int, default=8000, metavar="N", help="default: 8000")
    _overrides(parser)


def _score(parser: _Parser) -> None:
    """Give each output's reward and its parts."""
    parser.path("--sources", required=True)
    parser.path("--outputs", required=True)
    rewards = ", ".join(preset_names("reward"))
    parser.add_argument("--reward", default="grs", help=f"a config or: {rewards} (default: grs)")
    parser.add_argument("--format", choices=("text", "jsonl"), default="text")
    parser.set_defaults(ref_column=None)
    _parallel_reading(parser)
    _overrides(parser)


def _train(parser: _Parser) -> None:
    """Train a policy, a supervised model, a paraphraser, a classifier, a masked LM or a judge."""
    recipes = ", ".join(preset_names("recipe"))
    parser.add_argument("recipe", metavar="RECIPE", help=f"a config or: {recipes}")
    parser.path("-i", "--input", help="your own training data")
    parser.path("--out", required=True, metavar="RUN_DIR")
    parser.add_argument("--steps", type=_positive, metavar="N", help="in all, resumed ones too")
    parser.add_argument("--seed", type=int, metavar="N")
    parser.add_argument("--resume", action="store_true", help="continue from the last checkpoint")
    parser.add_argument(
        "--trust-code", action="store_true", help="run what someone else's run folder names"
    )
    _reading(parser, column=True, encoding=None)
    _overrides(parser)
    _data_dir(parser)


def _select(parser: _Parser) -> None:
    """Keep the sentences of a corpus that a classifier calls simple."""
    parser.path("-i", "--input", required=True)
    parser.path("-o", "--output", type=_file_or_stream)
    parser.add_argument("--classifier", default="simplicity", help="a model or a run folder")
    parser.add_argument("--label", default="1", help="the class that means simple (default: 1)")
    parser.add_argument("--threshold", type=float, default=0.5, help="least probability")
    _reading(parser, column=True)


def _evaluate(parser: _Parser) -> None:
    """Give the SARI, BLEU and FKGL of a file of outputs."""
    parser.path("--outputs", required=True)
    parser.add_argument("--json", action="store_true")
    _metrics(parser)
    _test_data(parser)


def _compare(parser: _Parser) -> None:
    """Compare systems, run folders and output files, with intervals and a report."""
    published = "or a published system, such as muss or access"
    parser.add_argument("systems", nargs="+", metavar="SYSTEM_OR_FILE", help=published)
    _comparison(parser)


def _sweep(parser: _Parser) -> None:
    """Run a system, or train a recipe, over several values of a config key, and plot them."""
    parser.add_argument("system", metavar="SYSTEM_OR_RECIPE")
    parser.add_argument("key", metavar="KEY.PATH")
    parser.add_argument("values", nargs="+", metavar="VALUE")
    parser.epilog = "A name that is both means the recipe if you give --seeds or --steps."
    parser.add_argument("--seeds", type=_positive, metavar="N", help="runs of each recipe value")
    parser.add_argument("--steps", type=_positive, metavar="N", help="of each run")
    parser.path("-i", "--input", help="a recipe's training data")
    _comparison(parser)


def _study(parser: _Parser) -> None:
    """Write blinded sheets for raters, and turn their answers into a table."""
    steps = parser.add_subparsers(dest="step", required=True, metavar="STEP")
    _add_commands(steps, _new, _report)


def _new(parser: _Parser) -> None:
    """Sample sentences, and write a sheet for each rater, their guide and the key."""
    parser.add_argument("systems", nargs="+", metavar="SYSTEM_OR_FILE")
    parser.path("--out", required=True, metavar="DIR")
    parser.add_argument("--sample", type=_positive, metavar="N", help="default: all sentences")
    parser.add_argument(
        "--raters", nargs="+", default=["2"], metavar="N|NAME", help="how many, or who (default: 2)"
    )
    parser.add_argument(
        "--questions",
        nargs="+",
        type=str.lower,
        choices=("label", "fluency", "meaning", "simplicity"),
        default=["label"],
        help="the label (default), and scales from 1 to 5",
    )
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="of the sample and orders")
    parser.add_argument("--semicolons", action="store_true", help="for an Excel that expects them")
    parser.set_defaults(refs=[], ref_column=None)
    _test_sources(parser)
    _overrides(parser)


def _report(parser: _Parser) -> None:
    """Read the filled sheets, and give rates, intervals, tests and agreement."""
    parser.epilog = (
        "Raters may sort rows, move or add columns, and save with commas, semicolons or tabs. "
        "For Excel's plain CSV on Windows, give --encoding cp1252."
    )
    parser.path("folder", metavar="DIR")
    parser.add_argument("--raters", nargs="+", metavar="NAME", help="only these (default: all)")
    parser.add_argument("--columns", nargs="+", metavar="NAME", help="those of table.tex")
    _reading(parser)


def _export(parser: _Parser) -> None:
    """Merge a run or a shipped adapter into a plain Hugging Face model folder."""
    parser.add_argument("model", metavar="RUN_DIR")
    parser.path("-o", "--out", required=True, metavar="DIR")


def _fetch(parser: _Parser) -> None:
    """Get what the searches, the rules and the recipes need beyond pip and the hub."""
    parser.add_argument("resources", nargs="+", choices=("spacy", "wordnet", "corpora"))
    _data_dir(parser)


def _selfcheck(parser: _Parser) -> None:
    """Confirm that the launched processes agree, and show how PPO scales over them."""
    sizes = ("tiny", "base", "large")
    parser.add_argument(
        "--size", choices=sizes, default="base", help="of a BART with random weights"
    )
    parser.add_argument(
        "--sources", type=_positive, default=8, metavar="N", help="for each process"
    )
    _overrides(parser)


def _system(parser: _Parser) -> None:
    systems = ", ".join(preset_names("system"))
    parser.add_argument("--system", default="policy", help=f"a config, a run folder or: {systems}")
    levels = ("light", "medium", "strong")
    parser.add_argument("--level", type=str.lower, choices=levels, help="default: medium")
    parser.add_argument("--keep", action="append", metavar="WORD", help="a term that must survive")
    parser.add_argument("--glossary", metavar="FILE|plain", help="terms to keep and to replace")


def _comparison(parser: _Parser) -> None:
    parser.path("--out", required=True, metavar="DIR")
    parser.add_argument("--reward", help="also report this reward and its parts")
    parser.add_argument("--entailment", action="store_true", help="also audit with an NLI model")
    parser.add_argument("--faithfulness", action="store_true", help="also audit with the judge")
    _metrics(parser)
    parser.add_argument("--rank-by", metavar="COLUMN[:lowest|:highest]", help="default: sari")
    parser.add_argument("--limit", type=_positive, metavar="N", help="only the first N sentences")
    parser.add_argument("--columns", nargs="+", metavar="NAME", help="those of table.tex")
    _test_data(parser, action="append")
    _overrides(parser)


def _metrics(parser: _Parser) -> None:
    names = "also: bertscore, lens (offline: lens=FOLDER), or your own file.py:function"
    parser.add_argument(
        "--metrics", nargs="+", action="extend", default=[], help=names, metavar="NAME"
    )


def _test_data(parser: _Parser, action: str = "store") -> None:
    _test_sources(parser, action)
    parser.path("--refs", nargs="+", default=[], help="one file for each set of references")
    parser.add_argument(
        "--ref-column", metavar="NAME", help="in a table (default: reference, text)"
    )


def _test_sources(parser: _Parser, action: str = "store") -> None:
    names = "asset, turkcorpus, plaba or newsela, each also with -valid, or onestop"
    parser.add_argument("--test-set", action=action, metavar="NAME", help=names)
    parser.path("--sources")
    _parallel_reading(parser)
    _data_dir(parser)


def _reading(parser: _Parser, column: bool = False, encoding: str | None = "utf-8") -> None:
    parser.add_argument("--encoding", default=encoding, help="of input files (default: utf-8)")
    if column:
        parser.add_argument("--column", metavar="NAME", help="read a CSV, TSV or JSONL file")


def _parallel_reading(parser: _Parser) -> None:
    _reading(parser)
    parser.add_argument(
        "--source-column", metavar="NAME", help="in a table (default: source, text, sentence)"
    )
    parser.add_argument(
        "--output-column", metavar="NAME", help="in a table (default: simplified, output, text)"
    )


def _overrides(parser: _Parser) -> None:
    parser.add_argument(
        "--set", action="append", default=[], metavar="KEY.PATH=VALUE", help="override the config"
    )


def _data_dir(parser: _Parser) -> None:
    parser.add_argument("--data-dir", metavar="DIR", help="corpora (default: $GRS_RL_DATA)")


def _file_or_stream(text: str) -> Path | None:
    """A dash is standard input or output, as if no file were named."""
    return None if text == "-" else Path(text)


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number above 0, not '{text}'")
    return int(text)
