"""`grs-rl check`"""

from argparse import Namespace
from collections import Counter
from textwrap import shorten

from grs_rl.cli.terminal import emit
from grs_rl.data.tables import named_as_table
from grs_rl.documents.checking import Report, check
from grs_rl.documents.formats import read_document
from grs_rl.errors import UsageError
from grs_rl.evaluation.flags import Flag
from grs_rl.evaluation.grade import count
from grs_rl.storage.stored import to_json


def run(arguments: Namespace) -> None:
    if arguments.input and named_as_table(arguments.input):
        raise UsageError(f"{arguments.input} is a table: check takes prose")
    document = read_document(arguments.input, encoding=arguments.encoding, unwrap=arguments.unwrap)
    report = check(document)
    if not report.words:
        raise UsageError(f"{arguments.input or 'standard input'} has no prose to check")
    emit(
        (to_json(report.as_json(), ensure_ascii=False) if arguments.json else _text(report)) + "\n"
    )


def _text(report: Report) -> str:
    kinds = Counter(flag.kind for _, flag in report.flags)
    return "\n".join(
        [
            *(f"paragraph {number}: {_described(flag)}" for number, flag in report.flags),
            f"grade {report.grade:.1f}: {report.words} word(s) in {report.sentences} sentence(s); "
            f"{kinds['long_sentence']} long, {kinds['hard_word']} hard word(s), "
            f"{kinds['passive']} passive(s)",
        ]
    )


def _described(flag: Flag) -> str:
    length = f" of {count(flag.text).words} words" if flag.kind == "long_sentence" else ""
    return f"{flag.kind.replace('_', ' ')}{length}: {shorten(flag.text, 60, placeholder='...')}"
