"""The key to a study: which system wrote each item. Raters never see it."""

import random
import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from grs_rl.errors import UsageError
from grs_rl.evaluation.metrics import is_copy
from grs_rl.storage.stored import blaming, read_json, to_json
from grs_rl.study.questions import LABEL

KEY_FILE = "key.json"
_MOST_RATERS = 1000


@dataclass(frozen=True)
class Item:
    """One rewrite of one source, however many systems wrote it."""

    id: str
    line: int
    source: str
    rewrite: str
    systems: Sequence[str]
    is_copy: bool


@dataclass(frozen=True)
class Key:
    test_set: str
    seed: int
    systems: Sequence[str]
    raters: Sequence[str]
    questions: Sequence[str]
    items: Sequence[Item]

    def asked(self, item: Item) -> list[str]:
        """A copy needs no label. It does need scores, or means would be of unlike sentences."""
        return [name for name in self.questions if not (item.is_copy and name == LABEL)]

    @property
    def shown(self) -> list[Item]:
        return [item for item in self.items if self.asked(item)]

    def as_json(self) -> str:
        return to_json(asdict(self), indent=1) + "\n"


def read_key(folder: Path) -> Key:
    path = folder / KEY_FILE
    if not path.is_file():
        raise UsageError(f"{folder} has no {KEY_FILE}: give the folder that `study new` wrote")
    with blaming(path):
        saved = read_json(path)
        items = [Item(**item) for item in saved.pop("items")]
        return Key(**saved, items=items)


def blinded(line: int, source: str, outputs: Mapping[str, str], seed: int) -> list[Item]:
    """A source's distinct rewrites, numbered in an order that says nothing about their systems."""
    writers: dict[str, list[str]] = {}
    for system, text in outputs.items():
        rewrite = source if is_copy(source, text) else " ".join(text.split())
        writers.setdefault(rewrite, []).append(system)
    rewrites = sorted(writers)
    random.Random(f"{seed} {line} {source}").shuffle(rewrites)
    # A spreadsheet would take "3-1" for a date.
    return [
        Item(f"s{line}-{number}", line, source, text, writers[text], text == source)
        for number, text in enumerate(rewrites, start=1)
    ]


def rater_names(given: Sequence[str]) -> list[str]:
    """From how many there are, or from their names, each of which names a file."""
    if len(given) == 1 and given[0].isdecimal():
        if not 0 < int(given[0]) <= _MOST_RATERS:
            raise UsageError(f"--raters takes names, or a number from 1 to {_MOST_RATERS}")
        return [f"rater-{number}" for number in range(1, int(given[0]) + 1)]
    for at, name in enumerate(given):
        if not re.fullmatch(r"\w[\w .-]*", name):
            raise UsageError(f"a rater's name is their sheet's, so '{name}' needs plainer letters")
        if name.casefold() in map(str.casefold, given[:at]):
            raise UsageError(f"two raters are called '{name}'; give each their own name")
    return list(given)
