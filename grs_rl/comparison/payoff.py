"""What training bought: a row against its own start, and its cost against a search's."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from grs_rl.comparison.entries import START_OF
from grs_rl.comparison.measures import measure_name, shown
from grs_rl.comparison.ranking import Ranking, significance
from grs_rl.comparison.results import Row, p_value


def against_starts(ranking: Ranking, starts: Mapping[str, str]) -> list[str]:
    """`starts` has the name of each trained row's start. A mean over seeds speaks for its runs."""
    by_name, sentences = {row.name: row for row in ranking.rows}, []
    for row in ranking.contenders:
        start = by_name.get(starts.get(next(iter(row.runs.values()), row).name, ""))
        if start and row.resamples:
            changes = ", and ".join(_change(start, row, key) for key in row.resamples)
            origin = "" if start.name.startswith(START_OF) else f", which began as {start.name},"
            sentences.append(f"The training of {row.name}{origin} took {changes}.")
    return sentences


def best_search(ranking: Ranking) -> Row | None:
    rows = ranking.order or ranking.rows
    return next((row for row in rows if row.setup.get("Decoding") == "search"), None)


def with_break_even(rows: Sequence[Row], search: Row | None) -> list[Row]:
    """After so many sentences, training and then simplifying has cost less than searching."""

    def costed(row: Row) -> Row:
        if search is None or "training_seconds" not in row.metrics:
            return row
        saved = search.metrics["seconds"] - row.metrics["seconds"]
        even = (
            {"break_even": math.ceil(row.metrics["training_seconds"] / saved)} if saved > 0 else {}
        )
        return replace(row, metrics=row.metrics | even)

    return list(map(costed, rows))


def against_search(rows: Sequence[Row], search: Row | None) -> list[str]:
    return [
        f"{row.name} takes {row.metrics['seconds']:.2f} s a sentence and {search.name} "
        f"{search.metrics['seconds']:.2f} s, so its {row.metrics['training_seconds']:,.0f} s of "
        + (
            f"training are paid for after {row.metrics['break_even']:,.0f} sentences."
            if "break_even" in row.metrics
            else "training are never paid for."
        )
        for row in rows
        if search and "training_seconds" in row.metrics
    ]


def _change(start: Row, row: Row, key: str) -> str:
    before, after = (shown(key, each.metrics[key]) for each in (start, row))
    tested = significance(p_value(row, start, key))
    return f"{measure_name(key)} from {before} to {after}, which {tested}"
