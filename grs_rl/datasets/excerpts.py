"""More practice for rare swaps: a few words around each, which cost far less than a sentence."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import cycle, islice

from grs_rl.datasets.labelled import Labelled
from rewards.edits import Edit, Revision
from rewards.text import plain_words, stem

_WORDS_BESIDE = (1, 2, 2, 3, 4)
_RIGHT_FOR_EACH_WRONG = 2


def excerpts(found: Sequence[Labelled], uses: int, rng: random.Random) -> Iterator[tuple[str, str]]:
    """Enough to show each swap `uses` times in all, unless it is often wrong."""
    right: dict[tuple[str, ...], list[tuple[Revision, Edit]]] = defaultdict(list)
    wrong: Counter[tuple[str, ...]] = Counter()
    for labelled in found:
        mended = labelled.mended
        for edit in (edit for edit in labelled.revision.edits if edit.kind == "swap"):
            if edit in mended.edits:
                right[_name(mended.source, edit)].append((mended, edit))
            else:
                wrong[_name(mended.source, edit)] += 1
    for name, places in right.items():
        if len(places) >= max(2, _RIGHT_FOR_EACH_WRONG * wrong[name]):
            for revision, edit in islice(cycle(places), max(0, uses - len(places))):
                yield excerpt(revision, edit, rng.choice(_WORDS_BESIDE), rng.choice(_WORDS_BESIDE))


def excerpt(revision: Revision, edit: Edit, before: int, after: int) -> tuple[str, str]:
    """An edit with so many words on either side, and no part of any other edit."""
    source, at = revision.source, revision.edits.index(edit)
    floor = revision.edits[at - 1].end if at else 0
    ceiling = revision.edits[at + 1].start if at + 1 < len(revision.edits) else len(source)
    left = "".join(re.findall(r"\S+\s*", source[floor : edit.start])[-before:])
    right = "".join(re.findall(r"\s*\S+", source[edit.end : ceiling])[:after])
    old, new = (f"{left}{words}{right}" for words in (source[edit.start : edit.end], edit.new))
    return old.strip(), new.strip()


def _name(source: str, edit: Edit) -> tuple[str, ...]:
    """The same for a swap in all its forms."""
    words = plain_words(source[edit.start : edit.end])
    return tuple(stem(word) for word in words if word not in ("a", "an"))
