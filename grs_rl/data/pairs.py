"""Sentence pairs that say the same thing, or only seem to, as lines of tab-separated text."""

import re
from collections.abc import Iterable, Iterator
from itertools import combinations, product
from pathlib import PurePosixPath

from grs_rl.data.downloads import download, pinned_under
from grs_rl.data.overlap import held_out
from grs_rl.storage.files import read_lines

Pair = tuple[str, str]

_PROSE = re.compile(r"[\"“‘']?[A-Z0-9].*[.!?][\"'”’)\]]*")
_PLACEHOLDER = re.compile(r"https?:|www\.|#[A-Z_]+#|<\w+>|@\w")


def wmt_machine() -> list[str]:
    """A person's translation of a segment, and a machine's."""
    found = (pair for people, machines in _segments() for pair in product(people, machines))
    return _rows(pair for pair in found if is_paraphrase(*pair))


def wmt_human() -> list[str]:
    """Two people's translations of a segment."""
    found = (pair for people, _ in _segments() for pair in combinations(people, 2))
    return _rows(pair for pair in found if is_paraphrase(*pair))


def paws(part: str) -> list[str]:
    """A header, then rows of id, sentence1, sentence2 and label."""
    header, *rows = read_lines(download(f"sources/paws/{part}.tsv"))
    return [header, *(row for row in rows if not _overlaps(row.split("\t")[1:3]))]


def is_paraphrase(source: str, other: str) -> bool:
    """Whether two translations are both prose, and close enough to be of the same words."""
    length, other_length = len(source.split()), len(other.split())
    if not (8 <= length <= 50 and 6 <= other_length <= 55 and 0.6 <= other_length / length <= 1.6):
        return False
    first, second = (set(re.findall(r"\w+", text.lower())) for text in (source, other))
    return 4 * len(first & second) >= len(first | second) and all(map(_is_prose, (source, other)))


def _is_prose(text: str) -> bool:
    return bool(_PROSE.fullmatch(text) and not _PLACEHOLDER.search(text))


def _segments() -> Iterator[tuple[list[str], list[str]]]:
    """People's and machines' translations of each segment of each test set."""
    by_test_set: dict[str, list[str]] = {}
    for name in pinned_under("sources/wmt"):
        test_set = re.split(r"\.(?:ref|hyp)\.", PurePosixPath(name).name)[0]
        by_test_set.setdefault(test_set, []).append(name)
    for names in by_test_set.values():
        people = [read_lines(download(name)) for name in names if ".ref." in name]
        machines = [read_lines(download(name)) for name in names if ".hyp." in name]
        for texts in zip(*people, *machines, strict=True):
            stripped = [text.strip() for text in texts]
            yield stripped[: len(people)], stripped[len(people) :]


def _rows(pairs: Iterable[Pair]) -> list[str]:
    """One direction of each pair whose sides differ, unless it overlaps a held-out sentence."""
    rows: dict[frozenset[str], str] = {}
    for pair in pairs:
        texts = [" ".join(text.split()) for text in pair]
        key = frozenset(re.sub(r"[\W_]", "", text.lower()) for text in texts)
        if len(key) == 2 and "" not in key and key not in rows and not _overlaps(texts):
            rows[key] = "\t".join(texts)
    return list(rows.values())


def _overlaps(texts: Iterable[str]) -> bool:
    return any(text in held_out() for text in texts)
