"""Test sets: sources with their references."""

import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import compress, zip_longest
from pathlib import Path

from grs_rl.config.loading import unknown_name
from grs_rl.data import corpora, newsela
from grs_rl.data.parallel import Reader
from grs_rl.data.registry import locate
from grs_rl.errors import UsageError
from grs_rl.storage.files import read_text

_PARALLEL = {
    "asset": ("asset/asset.test", 10),
    "asset-valid": ("asset/asset.valid", 10),
    "turkcorpus": ("turkcorpus/test.truecase.detok", 8),
    "turkcorpus-valid": ("turkcorpus/tune.truecase.detok", 8),
}
_PLABA = {"plaba": "test", "plaba-valid": "valid"}
NAMES = (*_PARALLEL, *_PLABA, "onestop", "newsela", "newsela-valid")


@dataclass(frozen=True)
class TestSet:
    __test__ = False  # Its name would make pytest collect it.

    name: str
    sources: Sequence[str]
    references: Sequence[Sequence[str]] = ()
    """One sequence for each reference file, each as long as `sources`. A blank is no reference."""
    is_tokenised: bool = False
    """Its published scores are of Penn Treebank tokens, so every text is scored in those."""

    def __post_init__(self) -> None:
        if any(isinstance(each, str) for each in (self.sources, self.references, *self.references)):
            raise TypeError("sources are a list of texts, and references a list of such lists")
        if any(len(texts) != len(self.sources) for texts in self.references):
            raise UsageError("each set of references must have one text for each source")
        for number, own in enumerate(zip(*self.references, strict=True), start=1):
            if not any(map(str.strip, own)):
                raise UsageError(f"sentence {number} of {self.name} has only blank references")

    def head(self, count: int | None) -> "TestSet":
        if count is None or count >= len(self.sources):
            return self
        return replace(
            self,
            name=f"{self.name}[:{count}]",
            sources=self.sources[:count],
            references=[texts[:count] for texts in self.references],
        )

    def first_against_the_rest(self) -> tuple[list[str], "TestSet | None"]:
        """Each sentence's first reference, and a set of the others if every sentence has some."""
        present = [list(filter(str.strip, own)) for own in zip(*self.references, strict=True)]
        firsts, *others = map(list, zip_longest(*present, fillvalue=""))
        return firsts, replace(self, references=others) if min(map(len, present)) > 1 else None

    def each_against_the_rest(self) -> Iterator[tuple[list[str], "TestSet"]]:
        """Each set of references as outputs, for the sentences that have another one too."""
        for at, own in enumerate(self.references):
            rest = [*self.references[:at], *self.references[at + 1 :]]
            usable = [
                bool(text.strip()) and (not others or any(map(str.strip, others)))
                for text, *others in zip(own, *rest, strict=True)
            ]
            if any(usable):
                sources, texts, *kept = (
                    list(compress(side, usable)) for side in (self.sources, own, *rest)
                )
                yield texts, replace(self, sources=sources, references=kept)


def from_files(name: str, paths: Sequence[Path], reader: Reader) -> TestSet:
    sources = reader.sources(paths[0])
    references = [reader.references(path, len(sources), str(paths[0])) for path in paths[1:]]
    return TestSet(name, sources, references)


def given_test_set(
    name: str | None, sources: Sequence[str], references: Sequence[Sequence[str]]
) -> TestSet:
    if bool(name) == bool(len(sources)) or (name and len(references)):
        raise UsageError("give either a test set, or sources with any references")
    return load_test_set(name) if name else TestSet("own", sources, references)


def load_test_set(given: str) -> TestSet:
    name = given.lower().replace("_", "-").removesuffix("-test")  # EASSE writes asset_test.
    if name in _PARALLEL:
        stem, count = _PARALLEL[name]
        files = [f"{stem}.orig", *(f"{stem}.simp.{index}" for index in range(count))]
        return from_files(name, [locate(file) for file in files], Reader())
    if name in _PLABA:
        return _plaba(name)
    if name == "onestop":
        return _from_pairs(name, _onestop_pairs())
    if name in NAMES:
        layout, pairs = newsela.read("valid" if name.endswith("-valid") else "test")
        return replace(_from_pairs(f"{name}/{layout}", pairs), is_tokenised=True)
    raise unknown_name("test set", given, NAMES)


def _from_pairs(name: str, pairs: Sequence[tuple[str, str]]) -> TestSet:
    return TestSet(name, [source for source, _ in pairs], [[simple for _, simple in pairs]])


def _plaba(name: str) -> TestSet:
    path = locate("plaba/PLABA_Dataset_Multi_Ref.zip")
    try:
        with zipfile.ZipFile(path) as archive:
            sources, *references = (
                archive.read(f"{path.stem}/{_PLABA[name]}_{side}.txt").decode().split("\n")
                for side in ("complex", "simple0", "simple1")
            )
    except (zipfile.BadZipFile, KeyError):
        raise UsageError(f"{path} is damaged; remove it to get it again") from None
    return TestSet(name, _stripped(sources), list(map(_stripped, references)))


def _stripped(lines: Sequence[str]) -> list[str]:
    return list(filter(None, map(str.strip, lines)))


def _onestop_pairs() -> list[tuple[str, str]]:
    """The advanced-elementary pairs whose source stands in a held-out article."""
    held_out = " ".join(map(corpora.fingerprint, corpora.onestop_articles("Adv", held_out=True)))
    blocks = read_text(locate("onestop/Sentence-Aligned/ADV-ELE.txt")).split("*******")
    pairs = (block.strip().split("\n") for block in blocks if block.strip())
    return [(a.strip(), b.strip()) for a, b in pairs if corpora.fingerprint(a) in held_out]
