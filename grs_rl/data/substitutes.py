"""People's judgements of which word can stand in for which: SWORDS and CoInCo."""

import gzip
import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal
from xml.etree import ElementTree

from grs_rl.data.registry import locate
from rewards.text import sentences


@dataclass(frozen=True)
class Target:
    """A word in a sentence, with a number for each lemma that was offered in its place."""

    sentence: str
    start: int
    end: int
    substitutes: Mapping[str, float]


def swords(split: Literal["dev", "test"]) -> list[Target]:
    """The number is the share of raters who accepted the substitute."""
    with gzip.open(locate(f"swords/swords-v1.1_{split}.json.gz")) as file:
        data = json.load(file)
    shares: dict[str, dict[str, float]] = defaultdict(dict)
    for key, entry in data["substitutes"].items():
        votes = [vote == "TRUE" for vote in data["substitute_labels"][key] if vote != "UNSURE"]
        if votes:
            shares[entry["target_id"]][entry["substitute"]] = sum(votes) / len(votes)
    targets = []
    for key, entry in data["targets"].items():
        context = data["contexts"][entry["context_id"]]["context"]
        sentence, start = _sentence_at(context, entry["offset"])
        targets.append(Target(sentence, start, start + len(entry["target"]), shares[key]))
    return targets


def coinco() -> Iterator[list[Target]]:
    """Each sentence's content words. The number is how many people gave the substitute."""
    with gzip.open(locate("coinco/coinco_patched.xml.gz")) as file:
        root = ElementTree.parse(file).getroot()
    for element in root.iter("sent"):
        sentence, at, targets = " ".join(element.findtext("targetsentence", "").split()), 0, []
        for token in element.iter("token"):
            word = token.attrib["wordform"]
            if (start := sentence.find(word, at)) < 0:
                break
            at = start + len(word)
            given = {s.attrib["lemma"]: float(s.attrib["freq"]) for s in token.iter("subst")}
            if given and token.get("problematic") == "no":
                targets.append(Target(sentence, start, at, given))
        if targets:
            yield targets


def _sentence_at(context: str, offset: int) -> tuple[str, int]:
    """The sentence around an offset, with plain spaces, and the offset within it."""
    at = len(" ".join((context[:offset] + "x").split())) - 1
    text, start = " ".join(context.split()), 0
    for sentence in sentences(text):
        start = text.index(sentence, start)
        if at < start + len(sentence):
            return sentence, at - start
        start += len(sentence)
    return text, at
