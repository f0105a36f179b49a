"""Unaligned sentences of English and Simple English Wikipedia, tokenised as they were released."""

import random
import re
from collections.abc import Iterable

from grs_rl.data.downloads import download, pinned_under
from grs_rl.data.overlap import bare_words, held_out
from grs_rl.storage.files import read_lines

_SEEDS = {"complex": 13, "simple": 17}
_BOUNDARY = re.compile(r"(?:(?<= [.!?])|(?<= [.!?] '')) (?=[A-Z0-9`])")


def side(name: str) -> list[str]:
    """Each side is shuffled by its own seed, so that no line can be paired with its rewrite."""
    files = pinned_under("sources/kauchak/", "sources/simsum/")
    paragraphs = (
        line for file in files if file.endswith(name) for line in read_lines(download(file))
    )
    kept = [sentence for sentence in split(paragraphs) if sentence not in held_out()]
    random.Random(_SEEDS[name]).shuffle(kept)
    return kept


def split(paragraphs: Iterable[str]) -> list[str]:
    """Each sentence once, although the files write its brackets in two ways."""
    found = (s for paragraph in paragraphs for s in _BOUNDARY.split(" ".join(paragraph.split())))
    first_forms: dict[str, str] = {}
    for sentence in found:
        if _is_usable(sentence.split()):
            first_forms.setdefault("".join(bare_words(sentence)), sentence)
    return list(first_forms.values())


def _is_usable(tokens: list[str]) -> bool:
    return len(tokens) <= 100 and sum(any(map(str.isalnum, token)) for token in tokens) >= 3
