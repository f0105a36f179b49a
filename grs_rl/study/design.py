"""Make a study: sample the sentences, get each system's outputs, and write the files."""

import logging
import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from grs_rl.cluster import is_main, on_main
from grs_rl.comparison.entries import Entry, outputs_of
from grs_rl.data.benchmarks import TestSet
from grs_rl.data.parallel import Reader
from grs_rl.errors import UsageError
from grs_rl.storage.files import write_atomically
from grs_rl.storage.locks import contents, writing_folder
from grs_rl.study.key import KEY_FILE, Key, blinded
from grs_rl.study.questions import guide
from grs_rl.study.sheets import SHEETS, blank_sheet, sheet_path

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Design:
    entries: Sequence[Entry]
    raters: Sequence[str]
    questions: Sequence[str]
    sample: int | None
    seed: int
    delimiter: str

    def write(self, data: TestSet, reader: Reader, out: Path) -> Key:
        chosen = self._sampled(data)
        with writing_folder(out):
            on_main(lambda: _check_unused(out))
            outputs = {
                entry.name: outputs_of(entry, data, chosen, out / "cache", reader).texts
                for entry in self.entries
            }
            items = [
                item
                for at, *texts in zip(chosen, *outputs.values(), strict=True)
                for item in blinded(
                    at + 1, data.sources[at], dict(zip(outputs, texts, strict=True)), self.seed
                )
            ]
            key = Key(data.name, self.seed, list(outputs), self.raters, self.questions, items)
            if not key.shown:
                raise UsageError(
                    "every output is a copy of its source, so there is nothing to rate"
                )
            if is_main():
                _write_files(key, out, self.delimiter)
        _warn_of_tells(key)
        return key

    def _sampled(self, data: TestSet) -> list[int]:
        places = [at for at, source in enumerate(data.sources) if source.strip()]
        if (size := self.sample or len(places)) > len(places):
            raise UsageError(f"{data.name} has only {len(places)} sentences; lower --sample")
        return sorted(random.Random(self.seed).sample(places, size))


def _check_unused(out: Path) -> None:
    """Sheets may hold days of work, so only the cache of a stopped run may be there."""
    if contents(out) - {out / "cache"}:
        raise UsageError(
            f"{out} is not empty, and a study overwrites nothing; choose another --out"
        )


def _write_files(key: Key, out: Path, delimiter: str) -> None:
    write_atomically(out / KEY_FILE, key.as_json())
    (out / SHEETS).mkdir()
    write_atomically(out / SHEETS / "guide.md", guide(key.questions))
    for rater in key.raters:
        write_atomically(sheet_path(out, rater), blank_sheet(key, rater, delimiter))


def _warn_of_tells(key: Key) -> None:
    for system in key.systems:
        own = [item for item in key.items if system in item.systems and not item.is_copy]
        if own and all(item.rewrite.islower() and not item.source.islower() for item in own):
            logger.warning("%s writes in lower case, by which raters can tell it apart", system)
