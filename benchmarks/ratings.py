"""Pearson correlation of each expert and reward with human ratings.

python benchmarks/ratings.py [NAME ...] [--rewards REWARD ...]

Only the two sets of 2022 may guide a decision: the others rate ASSET's test sentences.
"""

import argparse
import csv
import io
from collections import defaultdict
from statistics import StatisticsError, correlation, fmean

from machine import print_row

import grs_rl
from grs_rl.data.registry import locate
from grs_rl.storage.files import read_text

Ratings = dict[str, dict[tuple[str, str], float]]
"""aspect -> (source, output) -> mean rating"""

_DA = ("adequacy", "fluency", "simplicity")
COLUMNS = {
    "simpDA_2022": ("Input.original", "Input.simplified", {a: [f"Answer.{a}"] for a in _DA}),
    "simpeval_2022": ("original", "generation", {"overall": [f"rating_{n}" for n in (1, 2, 3)]}),
    "simpeval_past": ("original", "generation", {"overall": [f"rating_{n}" for n in range(1, 6)]}),
    "simplicity_DA": ("orig_sent", "simp_sent", {a: [a] for a in ("meaning", *_DA[1:])}),
    "asset_human_ratings": ("original", "simplification", {"": ["rating"]}),
}


def read_ratings(name: str) -> Ratings:
    source, output, aspects = COLUMNS[name]
    given: dict[str, dict[tuple[str, str], list[float]]] = defaultdict(lambda: defaultdict(list))
    for row in csv.DictReader(io.StringIO(read_text(locate(f"ratings/{name}.csv")))):
        for aspect, columns in aspects.items():
            values = [float(row[column]) for column in columns if row[column]]
            given[aspect or row["aspect"]][row[source], row[output]] += values
    return {a: {pair: fmean(v) for pair, v in pairs.items()} for a, pairs in given.items()}


def pearson(ours: list[float], theirs: list[float]) -> str:
    try:
        return f"{correlation(ours, theirs):.2f}"
    except StatisticsError:  # A guard that never fired is constant.
        return "-"


def main(names: list[str], rewards: list[str]) -> None:
    loaded = {name: grs_rl.load_reward(name) for name in rewards}
    table: dict[str, list[str]] = defaultdict(list)
    for name in names:
        by_aspect = read_ratings(name)
        pairs = list(dict.fromkeys(pair for ratings in by_aspect.values() for pair in ratings))
        table["Measure"] += (f"{name}, {aspect}" for aspect in by_aspect)
        for label, reward in loaded.items():
            scores = reward(*zip(*pairs, strict=True))
            rows = {label: [score.total for score in scores]}
            rows |= {f"{label}/{p}": [s.parts[p] for s in scores] for p in scores[0].parts}
            for key, values in rows.items():
                ours = dict(zip(pairs, values, strict=True))
                table[f"`{key}`"] += (
                    pearson([ours[pair] for pair in theirs], list(theirs.values()))
                    for theirs in by_aspect.values()
                )
    for key, cells in table.items():
        print_row(key, *cells)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("names", nargs="*", default=list(COLUMNS))
    parser.add_argument("--rewards", nargs="+", default=["judged", "grs"])
    main(**vars(parser.parse_args()))
