"""One round of hardening: find edits that the judge likes, have them labelled, and keep the labels.

python scripts/harden_judge.py propose DIR --sentences 4000 --seed 2 --judge runs/judge
python scripts/harden_judge.py record DIR grs_rl/datasets/files/round-2.jsonl

`propose` writes sheets to DIR. A reader answers `sheet-N.txt` in `answers-N.txt`, by the guide in
grs_rl/datasets/files/labels.md. Without a judge, the edits are taken as they come.
"""

import argparse
import json
import random
import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from sheets import write_rows

import grs_rl
from grs_rl.config.hardware import Hardware
from grs_rl.config.systems import Generator
from grs_rl.data.wordnet import WordNet
from grs_rl.datasets import proposals, rounds
from grs_rl.datasets.editing.splits import split
from grs_rl.datasets.labelled import Labelled
from grs_rl.generation.rewriter import Rewriter
from grs_rl.models.checkpoints import resolve
from grs_rl.models.masked_lm import MaskedLm
from grs_rl.models.parsers import load_spacy
from grs_rl.scoring.store import ModelStore
from grs_rl.storage.files import read_lines
from rewards.alignment import align
from rewards.edits import Edit, Revision
from search.parsing import SpacyParser

OPTIMISERS = ("best_of", "substitution", "cutting")
SAMPLERS = ("exploring", "paraphrasing")
SHEET_LINES = 450
MOST_WORDS = 32


class Optimisers:
    """Each method rewrites sentences in its own way."""

    def __init__(self, judge: str | None, tries: int, rng: random.Random) -> None:
        self.store, self.tries, self.rng = ModelStore(Hardware()), tries, rng
        self.judge = self.store.judge(judge) if judge else None
        self.parse = SpacyParser(load_spacy())

    def __call__(self, name: str, sources: Sequence[str]) -> list[str]:
        if name in OPTIMISERS + SAMPLERS:
            return list(getattr(self, name)(sources))
        return [result.text for result in grs_rl.load(name)(sources)]

    def best_of(self, sources: Sequence[str]) -> list[str]:
        """Of several samples, the one with the most edits that the judge believes in."""
        generator = Generator(model="paraphraser", temperature=0.6)
        writer = Rewriter.load(generator, self.store.runtime)
        drawn = writer.samples(sources, 2 if self.judge else 1)
        groups = [[align(s, text) for text in own] for s, own in zip(sources, drawn, strict=True)]
        if self.judge:
            judged = iter(self.judge([revision for group in groups for revision in group]))
            groups = [list(filter(None, [next(judged) for _ in group])) for group in groups]
        return [max(group, key=believed_edits, default=Revision("")).text for group in groups]

    def exploring(self, sources: Sequence[str]) -> list[str]:
        """The edits that PPO meets: a hot sample of the policy, and one at `strong`."""
        return self._sampled(
            sources, ("policy", "", 1.25), ("policy", resolve("policy").traits.marks["strong"], 1.1)
        )

    def paraphrasing(self, sources: Sequence[str]) -> list[str]:
        """Freer edits, from the paraphraser, and then the policy's wherever there is room."""
        return self._sampled(sources, ("paraphraser", "", 0.9), ("policy", "", 1.25))

    def _sampled(self, sources: Sequence[str], *writers: tuple[str, str, float]) -> list[str]:
        """Each writer is a model, what stands before a source, and a temperature."""
        edits: list[list[Edit]] = [[] for _ in sources]
        for model, mark, temperature in writers:
            generator = Generator(model=model, temperature=temperature)
            drawn = Rewriter.load(generator, self.store.runtime).samples(
                [mark + source for source in sources], 1
            )
            for source, own, texts in zip(sources, edits, drawn, strict=True):
                own += [edit for text in texts for edit in align(source, text).edits]
        return list(map(made, sources, edits))

    def substitution(self, sources: Sequence[str]) -> list[str]:
        places = proposals.swaps(self.parse(sources), self.suggest, WordNet(4), self.tries)
        if self.judge:
            chosen = proposals.favourites(self.judge, sources, places)
        else:
            chosen = [[self.rng.choice(each[:2]) for each in own if each] for own in places]
        return [made(*pair) for pair in zip(sources, chosen, strict=True)]

    def cutting(self, sources: Sequence[str]) -> list[str]:
        """A split by the parse, where there is one, and the cuts that the judge minds least."""
        revisions = []
        for parse, doc in zip(self.parse(sources), load_spacy().pipe(sources), strict=True):
            halved = " ".join(split(doc) or [parse.text])
            options = proposals.cuts(parse)
            self.rng.shuffle(options)
            edits = proposals.apart([*align(parse.text, halved).edits, *options])
            revisions.append(Revision(parse.text).keeping(edits[: 4 if self.judge else 2]))
        judged = self.judge(revisions) if self.judge else revisions
        return [
            made(r.source, sorted(r.edits, key=lambda edit: edit.risk or 0)[:2]) if r else ""
            for r in judged
        ]

    @cached_property
    def suggest(self) -> MaskedLm:
        return MaskedLm(resolve("FacebookAI/roberta-base"), self.store.runtime, 30)


def believed_edits(revision: Revision) -> float:
    return sum(1 - (edit.risk or 0) for edit in revision.edits)


def made(source: str, edits: Sequence[Edit]) -> str:
    return Revision(source).keeping(proposals.apart(edits)).text


def marked(revision: Revision) -> str:
    """The source with each edit in braces."""
    shown = [
        Edit(e.start, e.end, f"{{{number}: {revision.source[e.start : e.end]} => {e.new}}}")
        for number, e in enumerate(revision.edits, start=1)
    ]
    return revision.keeping(shown).text


def draw(
    part: str, count: int, domains: Sequence[str], rng: random.Random
) -> list[tuple[str, str]]:
    """A share of `count` for each time that a domain is named. `train` takes in `validation`."""
    drawn = []
    for domain, times in Counter(domains).items():
        usable = [
            sentence
            for sentence in rounds.sentences_of(domain)
            if rounds.part_of(sentence) in (("train", "validation") if part == "train" else (part,))
            if len(sentence.split()) <= MOST_WORDS
        ]
        rng.shuffle(usable)
        share = count // len(domains) * times
        drawn += [(usable[at % len(usable)], domain) for at in range(share)]
    return rng.sample(drawn, len(drawn))


def propose(arguments: argparse.Namespace) -> None:
    rng, found = random.Random(arguments.seed), []
    drawn = draw(arguments.part, arguments.sentences, arguments.domains, rng)
    optimisers = Optimisers(arguments.judge, arguments.tries, rng)
    for name in dict.fromkeys(arguments.by):
        own = [
            pair for at, pair in enumerate(drawn) if arguments.by[at % len(arguments.by)] == name
        ]
        texts = optimisers(name, [source for source, _ in own])
        found += [
            {"source": source, "text": text or source, "domain": domain, "by": name}
            for (source, domain), text in zip(own, texts, strict=True)
            if arguments.part != "train" or text not in ("", source)  # A test counts copies too.
        ]
    write_sheets(arguments.folder, rng.sample(found, len(found)))


def write_sheets(folder: Path, found: Sequence[dict[str, str]]) -> None:
    folder.mkdir(parents=True)
    (folder / "proposed.jsonl").write_text("".join(json.dumps(row) + "\n" for row in found))
    revisions = (align(row["source"], row["text"]) for row in found)
    lines = [f"{at}. {marked(each)}\n" for at, each in enumerate(revisions) if each.edits]
    count = -(-len(lines) // SHEET_LINES)
    for sheet in range(count):
        own = lines[len(lines) * sheet // count : len(lines) * (sheet + 1) // count]
        (folder / f"sheet-{sheet + 1}.txt").write_text("".join(own), encoding="utf-8")


def record(arguments: argparse.Namespace) -> None:
    found = list(map(json.loads, read_lines(arguments.folder / "proposed.jsonl")))
    lines = (line for path in arguments.folder.glob("answers-*.txt") for line in read_lines(path))
    answers = {int(m[1]): m[2] for line in lines if (m := re.fullmatch(r"(\d+) ([RW]+)", line))}
    records = []
    for at, row in enumerate(found):
        revision = align(row["source"], row["text"])
        if len(marks := answers.get(at, "")) == len(revision.edits):
            labelled = Labelled(revision, tuple(mark == "W" for mark in marks))
            records.append(rounds.as_record(labelled, row["domain"], row["by"]))
    write_rows(arguments.out, records)
    print(f"{len(records)} of {len(found)} rewrites have a label for each edit")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    proposing, recording = commands.add_parser("propose"), commands.add_parser("record")
    for command, run in ((proposing, propose), (recording, record)):
        command.add_argument("folder", type=Path)
        command.set_defaults(run=run)
    proposing.add_argument(
        "--by", nargs="+", default=OPTIMISERS, help=f"systems or {OPTIMISERS + SAMPLERS}, in turn"
    )
    proposing.add_argument("--domains", nargs="+", default=rounds.DOMAINS)
    proposing.add_argument("--part", choices=("train", "validation", "test"), default="train")
    proposing.add_argument("--sentences", type=int, required=True)
    proposing.add_argument("--seed", type=int, required=True)
    proposing.add_argument("--judge")
    proposing.add_argument("--tries", type=int, default=6, help="easier words for a hard one")
    recording.add_argument("out", type=Path)
    arguments = parser.parse_args()
    arguments.run(arguments)


if __name__ == "__main__":
    main()
