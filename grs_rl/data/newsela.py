"""Read a licence holder's copy of Newsela, in any of its three usual layouts."""

import random
import re
from pathlib import Path

from grs_rl.data.corpora import detokenise
from grs_rl.data.registry import data_dirs
from grs_rl.errors import UsageError
from grs_rl.files import iter_lines, read_parallel

Pair = tuple[str, str]

_SPLIT_FILES = {
    "zhang-lapata": "V0V4_V1V4_V2V4_V3V4_V0V3_V0V2_V1V3.aner.ori.{split}.src",
    "newsela-auto": "ACL2020/{split}.src",
}
_ALIGNED = "newsela_articles_20150302.aligned.sents.txt"
_HELD_OUT_ARTICLES = 30
_TOO_CLOSE = {("V0", "V1"), ("V1", "V2"), ("V2", "V3")}


def read(split: str) -> tuple[str, list[Pair]]:
    """The layout's name and the detokenised (complex, simple) pairs of train, valid or test."""
    layout, path = _find(split)
    if layout in _SPLIT_FILES:
        pairs = list(zip(*read_parallel([path, path.with_suffix(".dst")]), strict=True))
    else:
        pairs = _aligned(path, split)
    if not pairs:
        raise UsageError(f"{path} has no {split} pairs")
    return layout, [(detokenise(hard), detokenise(easy)) for hard, easy in pairs]


def sentences(side: str, limit: int, seed: int) -> list[str]:
    """Training sentences that are only ever "simple" or only ever "complex", without alignment."""
    hard, easy = map(set, zip(*read("train")[1], strict=True))
    found = sorted(easy - hard if side == "simple" else hard - easy)
    return random.Random(seed).sample(found, min(limit, len(found)))


def _find(split: str) -> tuple[str, Path]:
    names = {layout: name.format(split=split) for layout, name in _SPLIT_FILES.items()}
    names["aligned-sents"] = _ALIGNED
    for folder in (place for root in data_dirs() for place in (root / "newsela", root)):
        for layout, name in names.items():
            if (folder / name).is_file():
                return layout, folder / name
    raise UsageError(
        f"no Newsela in {data_dirs()[0]} or its newsela folder; it is licensed, so bring your copy "
        f"with --data-dir. Expected one of: {', '.join(names.values())}"
    )


def _aligned(path: Path, split: str) -> list[Pair]:
    """As Zhang and Lapata did: no neighbouring levels, and the last articles held out."""
    articles: dict[int, list[Pair]] = {}
    for number, line in enumerate(iter_lines(path), start=1):
        if not line.strip():
            continue
        fields = line.split("\t")
        if not re.fullmatch(r"DOC\d+", fields[0]):
            raise UsageError(f"{path}, line {number}: expected DOC<n>, two levels, two sentences")
        if (
            len(fields) == 5
            and all(map(str.strip, fields))
            and tuple(fields[1:3]) not in _TOO_CLOSE
        ):
            articles.setdefault(int(fields[0][3:]), []).append((fields[3], fields[4]))
    ids = sorted(articles)
    count = max(1, min(_HELD_OUT_ARTICLES, len(ids) // 10))
    chosen = {"train": ids[: -2 * count], "valid": ids[-2 * count : -count], "test": ids[-count:]}
    return [pair for article in chosen[split] for pair in articles[article]]
