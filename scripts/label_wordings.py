"""Propose easier wordings for the corpora's hard words and phrases, and keep their labels.

python scripts/label_wordings.py propose DIR --keys 5000
python scripts/label_wordings.py record DIR grs_rl/datasets/files/wordings-1.jsonl

`propose` writes sheets to DIR. A reader answers `sheet-N.txt` in `answers-N.txt`, by the guide in
grs_rl/datasets/files/labels.md.
"""

import argparse
import json
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from sheets import write_lines_as_sheets, write_rows

from grs_rl.config.hardware import Hardware
from grs_rl.data.registry import locate
from grs_rl.data.wordnet import WordNet
from grs_rl.datasets import rounds
from grs_rl.datasets.pool import SHARES, pool
from grs_rl.datasets.wording.options import Proposers, mined_swaps
from grs_rl.datasets.wording.places import Place, hard_words, phrases, stock_phrases
from grs_rl.models.checkpoints import resolve
from grs_rl.models.masked_lm import MaskedLm
from grs_rl.models.parsers import load_spacy
from grs_rl.models.runtime import Runtime
from grs_rl.storage.files import read_lines

SHEET_LINES = 420
OPTIONS = 9
LEAST_USES = 3
MOST_MASKS = 4
CONTEXT = 65
"""Characters on either side of a place."""


def commonest(places: Mapping[str, Sequence[Place]], domains: Mapping[str, str]) -> list[str]:
    """Keys, by how often a reader meets them."""
    sizes, uses = Counter(domains.values()), Counter[str]()
    met: dict[str, float] = defaultdict(float)
    for sentence, own in places.items():
        for place in own:
            met[place.key] += SHARES[domains[sentence]] / sizes[domains[sentence]]
            uses[place.key] += 1
    return sorted((key for key in met if uses[key] >= LEAST_USES), key=lambda key: -met[key])


def contexts(places: Mapping[str, Sequence[Place]], wanted: Counter[str]) -> list[list[Place]]:
    """Places for each key, in few sentences, as a masked LM reads a sentence's places at once."""
    chosen: dict[str, list[Place]] = {}
    by_hash = sorted(places, key=rounds.name_of)
    for least in range(MOST_MASKS, 0, -1):
        for sentence in (sentence for sentence in by_hash if sentence not in chosen):
            own: list[Place] = []
            for place in sorted(places[sentence], key=lambda place: place.start - place.end):
                is_apart = all(place.end + 2 < o.start or o.end + 2 < place.start for o in own)
                if wanted[place.key] > 0 and is_apart and len(own) < MOST_MASKS:
                    own.append(place)
            if len(own) >= least:
                chosen[sentence] = sorted(own, key=lambda place: place.start)
                wanted.subtract(place.key for place in own)
    return list(chosen.values())


def propose(arguments: argparse.Namespace) -> None:
    domains = pool()
    docs = list(load_spacy().pipe(domains))
    stock = stock_phrases(docs)
    places = {d.text: [*hard_words(d), *(p for p in phrases(d) if p.key in stock)] for d in docs}
    keys = commonest(places, domains)[: arguments.keys]
    wanted = Counter({key: 3 if at < len(keys) // 6 else 2 for at, key in enumerate(keys)})
    chosen = contexts(places, wanted)

    suggest = MaskedLm(resolve("FacebookAI/roberta-base"), Runtime.choose(Hardware()), 40)
    guessed = suggest([(own[0].text, [(p.start, p.end) for p in own]) for own in chosen])
    files = (locate(f"paraphrase/{name}.tsv") for name in ("parabank2", "wmt_mt", "wmt_human"))
    pairs = (line.partition("\t")[::2] for file in files for line in read_lines(file))
    proposers = Proposers(WordNet(senses=4), mined_swaps(pairs))
    offers = [
        (place, proposers(place, list(guesses), OPTIONS))
        for own, found in zip(chosen, guessed, strict=True)
        for place, guesses in zip(own, found, strict=True)
    ]
    offers = sorted((offer for offer in offers if offer[1]), key=lambda offer: offer[0].key)
    write_sheets(arguments.folder, offers, domains)


def write_sheets(
    folder: Path, offers: Sequence[tuple[Place, Sequence[str]]], domains: Mapping[str, str]
) -> None:
    rows, lines = [], []
    for at, (place, options) in enumerate(offers):
        shown = {place.in_form(option) or "-": option for option in options}
        where = {"sentence": rounds.name_of(place.text), "domain": domains[place.text]}
        rows.append(where | {"span": [place.start, place.end], "key": place.key, "shown": shown})
        before = re.sub(rf".* (?=.{{{CONTEXT},}}$)", "…", place.text[: place.start])
        after = re.sub(rf"(?<=^.{{{CONTEXT}}})(\S*) .*", r"\1…", place.text[place.end :])
        lines.append(f"{at}. {before}{{{place.old}}}{after} => {', '.join(shown)}\n")
    folder.mkdir(parents=True)
    (folder / "proposed.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    write_lines_as_sheets(folder, lines, SHEET_LINES)


def record(arguments: argparse.Namespace) -> None:
    """An answer counts only if it was on offer, so a reader cannot teach a wording of its own."""
    rows = list(map(json.loads, read_lines(arguments.folder / "proposed.jsonl")))
    lines = (line for path in arguments.folder.glob("answers-*.txt") for line in read_lines(path))
    answers = {int(m[1]): m[2] for line in lines if (m := re.fullmatch(r"(\d+)\.? ?(.*)", line))}
    records: list[dict[str, Any]] = []
    for at in sorted(answers):
        shown, accepted = rows[at].pop("shown"), {each.strip() for each in answers[at].split(",")}
        right = [option for form, option in shown.items() if form in accepted]
        wrong = [option for option in shown.values() if option not in right]
        records.append(rows[at] | {"right": right, "wrong": wrong})
    write_rows(arguments.out, records)
    print(f"{len(records)} of {len(rows)} places have an answer")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    proposing, recording = commands.add_parser("propose"), commands.add_parser("record")
    for command, run in ((proposing, propose), (recording, record)):
        command.add_argument("folder", type=Path)
        command.set_defaults(run=run)
    proposing.add_argument("--keys", type=int, required=True, help="words and phrases to cover")
    recording.add_argument("out", type=Path)
    arguments = parser.parse_args()
    arguments.run(arguments)


if __name__ == "__main__":
    main()
