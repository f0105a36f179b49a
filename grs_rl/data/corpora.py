"""The public training corpora, cleaned for models. None holds a simplification pair."""

import random
import re
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import PurePosixPath

from grs_rl.data.downloads import checksums
from grs_rl.data.registry import locate
from grs_rl.storage.files import read_lines, read_text
from rewards.text import sentences

_ARTICLES = "onestop/Texts-SeparatedByReadingLevel"
_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_CLEAN_PROSE = re.compile(r"[A-Z][A-Za-z0-9 ,.;:'\"()%$&-]+[\w)\"]\.")


def fingerprint(sentence: str) -> str:
    """Equal for two sentences that differ only in case, spacing and punctuation."""
    return re.sub(r"[^a-z0-9]", "", sentence.lower())


def detokenise(text: str) -> str:
    """Undo Penn Treebank tokenisation."""
    text = re.sub(r"-[LR][RSC]B-", lambda match: _BRACKETS[match[0].upper()], text, flags=re.I)
    text = re.sub(r" (n't|'(?:s|re|ve|ll|d|m))\b", r"\1", text)
    text = text.replace("``", '"').replace("''", '"').replace("`", "'")
    return _moses()(text.split())


@cache
def _moses() -> Callable[[list[str]], str]:
    from sacremoses import MosesDetokenizer

    detokenize: Callable[[list[str]], str] = MosesDetokenizer("en").detokenize
    return detokenize


def wikipedia(side: str, limit: int, seed: int) -> list[str]:
    """A sample of clean sentences that occur on only one side, "simple" or "complex"."""
    other = set(read_lines(locate(f"wiki/{'simple' if side == 'complex' else 'complex'}.txt")))
    lines = [line for line in read_lines(locate(f"wiki/{side}.txt")) if line not in other]
    random.Random(seed).shuffle(lines)
    kept: list[str] = []
    for line in lines:
        if len(kept) == limit:
            break
        if line.isascii() and 6 <= len(line.split()) <= 48 and "--" not in line:
            kept += filter(_CLEAN_PROSE.fullmatch, [detokenise(line)])
    return kept


def onestop_articles(level: str, held_out: bool) -> list[str]:
    """Articles of the level "Adv" or "Ele". Every fifth one by file name is held out."""
    names = sorted(name for name in checksums() if name.startswith(f"{_ARTICLES}/Adv-Txt/"))
    titles = [PurePosixPath(name).name.removesuffix("-adv.txt") for name in names]
    return [
        read_text(locate(f"{_ARTICLES}/{level}-Txt/{title}-{level.lower()}.txt"))
        for index, title in enumerate(titles)
        if (index % 5 == 0) == held_out
    ]


def onestop(side: str, limit: int, seed: int) -> list[str]:
    """A sample of the training articles' sentences that occur at only one reading level."""
    level, other = ("Ele", "Adv") if side == "simple" else ("Adv", "Ele")
    shared = set(map(fingerprint, _sentences(onestop_articles(other, held_out=False))))
    found = _sentences(onestop_articles(level, held_out=False))
    kept = [s for s in found if fingerprint(s) not in shared and 6 <= len(s.split()) <= 45]
    return random.Random(seed).sample(kept, min(limit, len(kept)))


def _sentences(articles: Iterable[str]) -> list[str]:
    return [s for article in articles for line in article.splitlines() for s in sentences(line)]
