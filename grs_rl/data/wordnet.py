"""Related words from WordNet's database files."""

import os
from functools import cache
from pathlib import Path

from grs_rl.data.downloads import cache_dir
from grs_rl.errors import UsageError

_FILES = {"NOUN": "noun", "VERB": "verb", "ADJ": "adj", "ADV": "adv"}
_BROADER, _NARROWER = ("@", "&"), ("~",)


def find_wordnet() -> Path | None:
    """WordNet's own variable comes first, then our cache, then Debian's `wordnet-base`."""
    folders = (os.environ.get("WNSEARCHDIR"), cache_dir() / "wordnet", "/usr/share/wordnet")
    return next((Path(f) for f in folders if f and Path(f, "index.noun").is_file()), None)


class WordNet:
    def __init__(self) -> None:
        folder = find_wordnet()
        if folder is None:
            raise UsageError("WordNet is missing; get it with: grs-rl fetch wordnet")
        self._folder = folder

    def __call__(self, lemma: str, part_of_speech: str) -> list[str]:
        """One-word synonyms of `lemma`, commonest sense first."""
        return self._related(lemma, part_of_speech)

    def broader(self, lemma: str, part_of_speech: str) -> list[str]:
        """As "book" is to "novel", or "big" to "huge"."""
        return self._related(lemma, part_of_speech, _BROADER)

    def sisters(self, lemma: str, part_of_speech: str) -> list[str]:
        """Other things of the same kind, as "toe" is to "finger"."""
        same = self(lemma, part_of_speech)
        found = self._related(lemma, part_of_speech, _BROADER, _NARROWER)
        return [word for word in found if word not in same]

    def _related(self, lemma: str, part_of_speech: str, *steps: tuple[str, ...]) -> list[str]:
        found = self._words(lemma, part_of_speech, *steps)
        return [w for w in dict.fromkeys(found) if w.isalpha() and w.islower() and w != lemma]

    def _words(self, lemma: str, part_of_speech: str, *steps: tuple[str, ...]) -> list[str]:
        """The entries that are reached by following one of each step's pointers."""
        if part_of_speech not in _FILES:
            return []
        index, data = _database(self._folder, _FILES[part_of_speech])
        offsets = index.get(lemma, [])
        for symbols in steps:
            pointers = (pointer for offset in offsets for pointer in _synset(data, offset)[1])
            offsets = [target for symbol, target, _ in pointers if symbol in symbols]
        return [word for offset in offsets for word in _synset(data, offset)[0]]


def _synset(data: bytes, offset: int) -> tuple[list[str], list[tuple[str, int, str]]]:
    """Its words, and each pointer's symbol, target and target's part of speech."""
    # offset, file number, type, word count in hex, each word with its id, pointer count, pointers
    fields = data[offset : data.index(b"|", offset)].decode().split()
    end = 4 + 2 * int(fields[3], 16)
    pointers = fields[end + 1 : end + 1 + 4 * int(fields[end])]
    words = [word.partition("(")[0] for word in fields[4:end:2]]
    return words, list(zip(pointers[::4], map(int, pointers[1::4]), pointers[2::4], strict=True))


@cache
def _database(folder: Path, name: str) -> tuple[dict[str, list[int]], bytes]:
    lines = (folder / f"index.{name}").read_text(encoding="utf-8").splitlines()
    # lemma, type, sense count, ..., then each sense's byte offset in the data file
    entries = (line.split() for line in lines if not line.startswith(" "))
    index = {entry[0]: [int(at) for at in entry[-int(entry[2]) :]] for entry in entries}
    return index, (folder / f"data.{name}").read_bytes()
