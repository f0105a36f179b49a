"""Cut the paraphrases down to the edits that save reading effort, for a round of mends.

python scripts/trim_paraphrases.py REWRITES.jsonl [DOMAIN ...]

Most paraphrases mix easier wordings with harder ones. Taking edits back can break a sentence, so
the result goes to `mend_round.py` before anything learns from it.
"""

import json
import re
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from grs_rl.datasets.shipped import shipped_rows
from rewards.alignment import align, differences
from rewards.ease import ease
from rewards.edits import Edit, Revision
from rewards.text import FUNCTION_WORDS, plain_words, stem, words

_LEAST_EASE, _MOST_WORDS = 0.1, 40
_LEAST_GAIN = 0.008
_WORD = re.compile(r"(?:an? )?[a-z]+")
_PHRASE = re.compile(r"[a-z]+(?: [a-z]+){0,3}")


def trimmed(source: str, paraphrase: str) -> tuple[str, str]:
    """Where one word was swapped for a harder one, the pair is turned: the source gets that one."""
    small = differences(source, paraphrase)
    swaps = [edit for edit in small.edits if _is_swap(small, edit, _PHRASE.fullmatch)]
    idle = [edit for edit in swaps if not _helps(small, edit)]
    turned = [
        edit
        for edit in idle
        if _is_swap(small, edit, _WORD.fullmatch) and _gain(small, edit) < -2 * _LEAST_GAIN
    ]
    whole = align(source, small.keeping(e for e in small.edits if e not in idle).text)
    useful = whole.keeping(edit for edit in whole.edits if _helps(whole, edit))
    return small.keeping(turned).text, useful.text


def _is_swap(revision: Revision, edit: Edit, fits: Callable[[str], object]) -> bool:
    """Content words give way to others, and none of them has only moved."""
    sides = revision.source[edit.start : edit.end], edit.new
    old, new = map(_stems, sides)
    moved = (old - new) & _stems(revision.text) | (new - old) & _stems(revision.source)
    return all(map(fits, sides)) and bool(old and new) and not moved


def _stems(text: str) -> set[str]:
    return {stem(word) for word in plain_words(text) if word not in FUNCTION_WORDS}


def _gain(revision: Revision, edit: Edit) -> float:
    return ease(revision.source, revision.keeping([edit]).text)


def _helps(revision: Revision, edit: Edit) -> bool:
    """A longer edit is more often wrong, so it must save more. Or it only says the same shorter."""
    before, gain = len(words(revision.source[edit.start : edit.end])), _gain(revision, edit)
    return gain >= _LEAST_GAIN * max(1, before) or (gain >= 0 and len(words(edit.new)) < before)


def main(out: str, domains: Sequence[str]) -> None:
    rows = (row for row in shipped_rows("paraphrases") if row["domain"] in domains or not domains)
    pairs = ((row["domain"], *trimmed(row["source"], row["paraphrase"])) for row in rows)
    lines = (
        json.dumps({"domain": domain, "source": source, "rewrite": rewrite}) + "\n"
        for domain, source, rewrite in pairs
        if ease(source, rewrite) >= _LEAST_EASE and len(words(source)) <= _MOST_WORDS
    )
    Path(out).write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:])
