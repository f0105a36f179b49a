"""`grs-rl study`"""

import logging
from argparse import Namespace

from grs_rl.cli.compare import chosen_columns
from grs_rl.cli.evaluate import chosen_test_set, reader
from grs_rl.cli.terminal import emit
from grs_rl.comparison.entries import check, credit_lines, parse_entries
from grs_rl.comparison.runner import cautions_about
from grs_rl.errors import UsageError
from grs_rl.study.design import Design
from grs_rl.study.key import KEY_FILE, rater_names
from grs_rl.study.results import Study
from grs_rl.study.sheets import SHEETS

logger = logging.getLogger(__name__)


def run(arguments: Namespace) -> None:
    {"new": _new, "report": _report}[arguments.step](arguments)


def _new(arguments: Namespace) -> None:
    if bool(arguments.test_set) == bool(arguments.sources):
        raise UsageError("give either --test-set or --sources")
    raters, questions = rater_names(arguments.raters), list(dict.fromkeys(arguments.questions))
    entries = parse_entries(arguments.systems, arguments.set, starts=False)
    data, out = chosen_test_set(arguments.test_set, arguments), arguments.out
    check(entries, [data], reader(arguments))
    for caution in cautions_about(entries, data):
        logger.warning("%s", caution)
    for line in credit_lines(entries):
        logger.info("%s", line)
    delimiter = ";" if arguments.semicolons else ","
    design = Design(entries, raters, questions, arguments.sample, arguments.seed, delimiter)
    key = design.write(data, reader(arguments), out)
    logger.info("each sheet in %s has %d rows to rate", out / SHEETS, len(key.shown))
    logger.info("give each rater their sheet and guide.md, and keep %s from them", out / KEY_FILE)


def _report(arguments: Namespace) -> None:
    study = Study.read(arguments.folder, arguments.raters, arguments.encoding)
    study.write(arguments.folder, chosen_columns(arguments))
    for caution in study.findings.cautions:
        logger.warning("%s", caution)
    emit(study.as_text())
