"""Rewrite only as much as a reading grade needs, and say what came of it."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from textwrap import shorten

from grs_rl.data.pasted import legible
from grs_rl.evaluation.flags import LONG_SENTENCE, flags
from grs_rl.evaluation.grade import FEWEST_WORDS, WORD, Counts, count, worth_grading
from grs_rl.systems.result import Result, is_required
from rewards.edits import Edit, Revision

_COST_OF_AN_EDIT = 0.05
"""Beside its risk, so that one good edit goes before many slight ones."""
_LISTED = 8


def down_to(grade: float, results: Sequence[Result]) -> list[Result]:
    """Each paragraph with the edits that it needs, or else with all that lower its grade."""
    return [r.keeping(_needed(grade, r.source, r.edits)) if r.edits else r for r in results]


def summary(grade: float, texts: Sequence[str]) -> str:
    counted = [(count(text), text) for text in worth_grading(texts)]
    if not counted:
        return "there is no prose to grade"
    whole = sum((counts for counts, _ in counted), Counts())
    over = [(counts.grade, text) for counts, text in counted if counts.grade > grade]
    lines = [
        f"grade {whole.grade:.1f} in all; "
        f"{len(counted) - len(over)} of {len(counted)} paragraph(s) at grade {grade:g} or below"
    ]
    if not over:
        return lines[0]
    worst, text = max(over)
    lines.append(f"the hardest is at {worst:.1f}: {shorten(text, 70, placeholder='...')}")
    found = [flag for _, text in over for flag in flags(legible(text))]
    if long := sum(flag.kind == "long_sentence" for flag in found):
        lines.append(f"still long: {long} sentence(s) of over {LONG_SENTENCE} words")
    if hard := Counter(flag.text.lower() for flag in found if flag.kind == "hard_word"):
        lines.append(f"still hard: {', '.join(word for word, _ in hard.most_common(_LISTED))}")
    return "\n".join(lines)


def _needed(grade: float, source: str, edits: Sequence[Edit]) -> list[Edit]:
    """Take the best bargains until the grade is met, then give back those that it can spare."""
    changes, required = _changes(source, edits), list(filter(is_required, edits))
    now = start = sum((changes[edit] for edit in required), count(source))

    def bargain(edit: Edit) -> float:
        return (start.grade - (start + changes[edit]).grade) / (_COST_OF_AN_EDIT + (edit.risk or 0))

    taken = set()
    for edit in sorted((e for e in edits if not is_required(e)), key=bargain, reverse=True):
        if now.grade > grade and (now + changes[edit]).grade < now.grade:
            taken.add(edit)
            now += changes[edit]
    for edit in sorted(taken, key=lambda edit: (-(edit.risk or 0), edit.start)):
        if (now - changes[edit]).grade <= grade:
            taken.remove(edit)
            now -= changes[edit]
    return [*required, *taken]


def _changes(source: str, edits: Sequence[Edit]) -> dict[Edit, Counts]:
    """What each edit adds to the counts, which no word beyond its near neighbours can affect."""
    starts = (token.start() for token in re.finditer(r"\S+", source) if WORD.search(token[0]))
    cuts, changes = [0, *starts, len(source)], {}
    for edit in edits:
        start = cuts[max(0, bisect_left(cuts, edit.start) - 1 - FEWEST_WORDS)]
        end = cuts[min(len(cuts) - 1, bisect_right(cuts, edit.end) + FEWEST_WORDS)]
        local = replace(edit, start=edit.start - start, end=edit.end - start)
        around = Revision(source[start:end], (local,))
        changes[edit] = count(around.text) - count(around.source)
    return changes
