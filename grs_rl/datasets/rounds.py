"""Rounds of our models' rewrites, each found right or mended. `files/mends.md` is their card."""

import hashlib
from dataclasses import dataclass, replace
from pathlib import Path

from grs_rl.config.loading import unknown_name
from grs_rl.data.tables import read_columns
from grs_rl.datasets.labelled import Labelled
from grs_rl.datasets.shipped import FILES, SUFFIX, shipped_rows

_COLUMNS = ("source", "rewrite", "mended")
_HELD_OUT_OF_256 = 8


@dataclass(frozen=True)
class Mend:
    source: str
    rewrite: str
    mended: str
    """The rewrite itself, where that is right."""
    needed: str | None = None
    """Only those of the mend's changes that a second reader found needed, if there was one."""

    @property
    def labelled(self) -> Labelled:
        first = Labelled.by_mend(self.source, self.rewrite, self.mended)
        if self.needed is None:
            return first
        second = Labelled.by_mend(self.source, self.rewrite, self.needed)
        verdicts = enumerate(zip(first.wrong, second.wrong, strict=True))
        disputed = (at for at, (mended, upheld) in verdicts if mended and not upheld)
        return replace(second, disputed=frozenset(disputed))


def shipped_rounds() -> list[str]:
    names = (path.name.removesuffix(SUFFIX) for path in FILES.glob(f"round-*{SUFFIX}"))
    return sorted(names, key=lambda name: int(name.removeprefix("round-")))


def shipped_mends(name: str) -> list[Mend]:
    return [
        Mend(row["source"], row["rewrite"], row["mended"] or row["rewrite"], row.get("needed"))
        for row in shipped_rows(name)
    ]


def read_round(name: str, encoding: str = "utf-8") -> list[Mend]:
    """A shipped round by its name, or the user's own table."""
    if name in shipped_rounds():
        return shipped_mends(name)
    if not Path(name).is_file():
        raise unknown_name("round of mends", name, shipped_rounds())
    return [Mend(*row) for row in read_columns(Path(name), [[c] for c in _COLUMNS], encoding)]


def is_held_out(source: str) -> bool:
    """By its hash, so that no round trains on a sentence that another validates on."""
    return hashlib.sha256(source.encode()).digest()[0] < _HELD_OUT_OF_256
