"""Keep validation and test sentences out of the training corpora."""

import csv
import re
import zipfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain

from grs_rl.data.downloads import download, pinned_under
from grs_rl.storage.files import open_text, read_lines
from rewards.text import ngrams

_SHARED_PERCENT = 60
"""Of a sentence's word 4-grams, in one held-out sentence, for it to count as a near copy."""

_TEST_SETS = (
    "asset/",
    "turkcorpus/",
    "sources/turkcorpus/",  # Simple English Wikipedia's own versions of the same sources.
    "sources/pwkp/",
    "onestop/Sentence-Aligned/",
)


class HeldOut:
    """`sentence in held_out` is true for a held-out sentence, and for a near copy of one."""

    def __init__(self, sentences: Iterable[str]) -> None:
        self._whole: set[str] = set()
        self._holders: defaultdict[tuple[str, ...], list[int]] = defaultdict(list)
        for number, words in enumerate(map(bare_words, dict.fromkeys(sentences))):
            self._whole.add("".join(words))
            for phrase in set(ngrams(words, 4)):
                self._holders[phrase].append(number)
        self._whole.discard("")

    def __contains__(self, sentence: str) -> bool:
        words = bare_words(sentence)
        if "".join(words) in self._whole:
            return True
        phrases = set(ngrams(words, 4))
        shared = Counter(chain.from_iterable(self._holders.get(phrase, ()) for phrase in phrases))
        return bool(shared) and 100 * max(shared.values()) >= _SHARED_PERCENT * len(phrases)


@cache
def held_out() -> HeldOut:
    """From the pinned files and never from a data folder, so that every build is the same."""
    lines = (line for name in pinned_under(*_TEST_SETS) for line in read_lines(download(name)))
    return HeldOut(chain(lines, _plaba(), _simpeval()))


def _plaba() -> Iterator[str]:
    with zipfile.ZipFile(download("plaba/PLABA_Dataset_Multi_Ref.zip")) as archive:
        for name in archive.namelist():
            if re.search(r"/(?:valid|test)_\w+\.txt$", name):
                yield from archive.read(name).decode().splitlines()


def _simpeval() -> Iterator[str]:
    with open_text(download("ratings/simpeval_2022.csv")) as stream:
        for row in csv.DictReader(stream):
            yield from (row["original"], row["generation"])


def bare_words(sentence: str) -> list[str]:
    """The same for a sentence and for its tokenised form, in which "(" may be -LRB-."""
    return re.findall(r"[a-z0-9]+", re.sub(r"-[lr][rsc]b-", " ", sentence.lower()))
