"""Keep the sentences of a corpus that the simplicity classifier calls simple."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from grs_rl.errors import UsageError

_CHUNK = 256


def select(
    sentences: Iterable[str],
    probability: Callable[[Sequence[str]], Sequence[float]],
    threshold: float = 0.5,
) -> Iterator[str]:
    """Streams, so that a corpus may be larger than memory."""
    remaining, seen, kept = iter(sentences), 0, 0
    while chunk := list(islice(remaining, _CHUNK)):
        simple = [s for s, p in zip(chunk, probability(chunk), strict=True) if p >= threshold]
        seen, kept = seen + len(chunk), kept + len(simple)
        yield from simple
    if not seen:
        raise UsageError("the corpus has no sentences to select from")
    if not kept:
        raise UsageError(
            f"nothing selected: none of {seen} sentences reached {threshold} simplicity"
        )
