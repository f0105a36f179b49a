"""`grs-rl select`"""

import logging
from argparse import Namespace
from itertools import chain, islice

from tqdm import tqdm

from grs_rl.cli.terminal import emit
from grs_rl.config.hardware import Hardware
from grs_rl.data.sentences import iter_sentences
from grs_rl.datasets.selection import select
from grs_rl.errors import UsageError
from grs_rl.jobs.output import Output

logger = logging.getLogger(__name__)


def run(arguments: Namespace) -> None:
    if not 0 <= arguments.threshold <= 1:
        raise UsageError("--threshold is a probability, from 0 to 1")
    sentences = iter_sentences(arguments.input, arguments.column, arguments.encoding)
    first = list(islice(sentences, 1))
    if not first:
        raise UsageError(f"{arguments.input} has no sentences to select from")
    with Output(arguments.output, arguments.input, emit) as output:
        from grs_rl.scoring.store import ModelStore

        classifier = ModelStore(Hardware()).classifier(arguments.classifier, arguments.label)
        read = tqdm(chain(first, sentences), unit=" sentences", disable=None)
        for sentence in select(read, classifier, arguments.threshold):
            output.write([sentence + "\n"])
    logger.info("selected %d sentences", output.records)
