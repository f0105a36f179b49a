"""Tell whether two names, numbers or signs have traded places."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rewards.text import FUNCTION_WORDS, stem, tokens

Mention = tuple[int, int, str]
"""A start, an end, and what is mentioned there."""

_REACH = 3
_SKIPPED = ("a", "an", "the")


def traded(
    source: str, old: Sequence[Mention], rewrite: str, new: Sequence[Mention]
) -> set[tuple[str, str]]:
    """Pairs in which each now stands among more of the other's neighbours than of its own."""
    owners: dict[tuple[str, ...], str | None] = {}
    for item, contexts in _contexts(source, old):
        for context in contexts:
            owners[context] = item if owners.get(context, item) == item else None
    moves = set()
    for item, contexts in _contexts(rewrite, new):
        votes: Counter[str] = Counter()
        for context in contexts:
            if owner := owners.get(context):
                is_content = context[-1].isalpha() and context[-1] not in FUNCTION_WORDS
                votes[owner] += 3 if is_content else 1
        moves |= {(item, owner) for owner in votes if votes[owner] > votes[item]}
    return {move for move in moves if move[::-1] in moves}


def _contexts(
    text: str, mentions: Sequence[Mention]
) -> Iterator[tuple[str, list[tuple[str, ...]]]]:
    """For each mention, the runs of up to three tokens that lead away from it on either side."""
    row, places, done = ["."], [], 0
    for start, end, item in mentions:
        row += [*_plain(text[done:start]), "#"]
        places.append((len(row) - 1, item))
        done = end
    row += [*_plain(text[done:].rstrip(". ")), "."]
    for at, item in places:
        sides = {"<": row[max(at - _REACH, 0) : at][::-1], ">": row[at + 1 : at + 1 + _REACH]}
        runs = [(side, *run[: n + 1]) for side, run in sides.items() for n in range(len(run))]
        # A sentence's ends say nothing, because a passive made active trades them.
        yield item, [run for run in runs if run[1] != "."]


def _plain(text: str) -> list[str]:
    kept = (token for token in tokens(text.lower()) if token not in _SKIPPED)
    return [token if token in FUNCTION_WORDS else stem(token) for token in kept]
