"""Read a licence holder's copy of Newsela, in any of its three usual layouts.

The single aligned file comes without splits. Its last 30 articles are the test set, and the 30
before them validation. Its pairs of levels 0-1, 1-2 and 2-3 are left out.
"""

import random
import re
from collections.abc import Iterator
from pathlib import Path

from grs_rl.data.corpora import detokenise
from grs_rl.data.parallel import Reader
from grs_rl.data.registry import data_dirs
from grs_rl.errors import UsageError
from grs_rl.storage.files import iter_lines

Pair = tuple[str, str]

_SPLIT_FILES = {
    "zhang-lapata": "V0V4_V1V4_V2V4_V3V4_V0V3_V0V2_V1V3.aner.ori.{split}.src",
    "newsela-auto": "ACL2020/{split}.src",
}
_ALIGNED = "newsela_articles_20150302.aligned.sents.txt"
_HELD_OUT_ARTICLES = 30
_DEEPEST = 4
_TORN_WORDS = re.compile(r"\b(?:gon na|wan na|got ta|lem me|gim me)\b", re.IGNORECASE)
_TOO_CLOSE = {("V0", "V1"), ("V1", "V2"), ("V2", "V3")}


def read(split: str) -> tuple[str, list[Pair]]:
    """The layout's name and the detokenised (complex, simple) pairs of train, valid or test."""
    layout, path = _find(split)
    if layout in _SPLIT_FILES:
        sources = Reader().sources(path)
        simple = Reader().references(path.with_suffix(".dst"), len(sources), str(path))
        pairs = list(zip(sources, simple, strict=True))
    else:
        pairs = _aligned(path, split)
    if not pairs:
        raise UsageError(f"{path} has no {split} pairs")
    return layout, [(_as_written(hard), _as_written(easy)) for hard, easy in pairs]


def sentences(side: str, limit: int, seed: int) -> list[str]:
    """Training sentences that are only ever "simple" or only ever "complex", without alignment."""
    hard, easy = map(set, zip(*read("train")[1], strict=True))
    found = sorted(easy - hard if side == "simple" else hard - easy)
    return random.Random(seed).sample(found, min(limit, len(found)))


def _as_written(tokenised: str) -> str:
    """Its tokeniser also escaped slashes and stars, and tore words such as "gonna" apart."""
    unescaped = re.sub(r"\\([/*])", r"\1", tokenised)
    return detokenise(_TORN_WORDS.sub(lambda torn: torn[0].replace(" ", ""), unescaped))


def _find(split: str) -> tuple[str, Path]:
    names = {layout: name.format(split=split) for layout, name in _SPLIT_FILES.items()}
    names["aligned-sents"] = _ALIGNED
    for root in data_dirs():
        for folders in _levels(root):
            for layout, name in names.items():
                found = sorted({(f / name).resolve() for f in folders if (f / name).is_file()})
                if len(found) > 1:
                    raise UsageError(f"{found[0]} or {found[1]}? Name one copy with --data-dir")
                if found:
                    return layout, found[0]
    raise UsageError(
        f"no Newsela in {data_dirs()[0]} or its folders; it is licensed, so bring your copy "
        f"with --data-dir. Expected one of: {', '.join(names.values())}"
    )


def _levels(root: Path) -> Iterator[list[Path]]:
    """The two usual places, and then ever deeper, since archives unpack into nested folders."""
    yield from ([root / "newsela"], [root])
    yield from (list(root.glob("*/" * depth)) for depth in range(1, _DEEPEST + 1))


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
